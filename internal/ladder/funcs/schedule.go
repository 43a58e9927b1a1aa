package funcs

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"time"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/ladder/funcs/harness"
)

const (
	everyLengthTo = 300     // every length up to this is drawn
	alwaysTo      = 130     // and up to this, whatever the budget
	largestSize   = 1 << 16 // of the powers of two around which lengths are drawn
	largestNamed  = 1 << 20 // of the constants in the source around which lengths are drawn
	mostRounds    = 12
)

// bitSteps are the widths of integers, in steps small enough to see a call become slow.
var bitSteps = []int{3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 28, 32, 36, 40, 44, 48, 56, 64}

// sizes returns the lengths to draw: all small ones, and those around each power of two, each power
// of ten and each constant of the source.
func (c *checker) sizes() (sizes []int) {
	if c.traits.Depth == 0 && !c.generated {
		return []int{1, 4, 16, 64, 256}
	}
	for n := range everyLengthTo + 1 {
		sizes = append(sizes, n)
	}
	boundaries := []int{384, 768, 1000, 10000}
	for n := 512; n <= largestSize; n *= 2 {
		boundaries = append(boundaries, n)
	}
	named := 0
	for _, n := range c.constants.Ints {
		if n >= everyLengthTo && n <= largestNamed && named < 12 {
			boundaries, named = append(boundaries, int(n)), named+1
		}
	}
	for _, n := range boundaries {
		sizes = append(sizes, n-1, n, n+1, n+n/4+3)
	}
	slices.Sort(sizes)
	return slices.Compact(sizes)
}

// draws returns random inputs whose seeds depend only on the run's seed and on the arguments.
func (c *checker) draws(round, size, bits, count int) (inputs []harness.Input) {
	source := harness.Stream{State: harness.Digest(fmt.Appendln(nil, c.seed, round, size, bits))}
	for range count {
		inputs = append(inputs, harness.Input{Seed: source.Uint64(), Size: size, Bits: bits})
	}
	return inputs
}

// drawsAt returns how many inputs a round draws at a size.
func drawsAt(size int) int { return min(256, 2+2048/(size+1)) }

// checkSmallest compares the versions on every combination of a few small values.
func (c *checker) checkSmallest(ctx context.Context) error {
	const batch = 256
	for size, combinations := range []int{batch, batch, 2 * batch, 4 * batch, 8 * batch} {
		for first := 0; first < combinations && !c.generated; first += batch {
			var inputs []harness.Input
			for number := range batch {
				inputs = append(inputs, harness.Input{Mode: harness.Smallest, Seed: uint64(first + number), Size: size, Bits: 2})
			}
			if _, err := c.check(ctx, inputs); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkMagnitudes compares the versions on short inputs with ever larger integers.
func (c *checker) checkMagnitudes(ctx context.Context, round int) error {
	for _, bits := range bitSteps {
		inputs := c.draws(round, 4, bits, 192)
		e := c.extentOf(inputs[0])
		if e.bits < bits || round > 0 && len(c.quickAt(e)) < 2 {
			break
		}
		if _, err := c.check(ctx, inputs); err != nil {
			return err
		}
	}
	return nil
}

// quickAt returns the versions for which many calls at e cost little.
func (c *checker) quickAt(e extent) []*version {
	return slices.DeleteFunc(slices.Clone(c.versions), func(v *version) bool { return !v.isQuickAt(e) })
}

// bitsFor returns the most bits with which the given number of versions are quick on short
// inputs, and reach the given size.
func (c *checker) bitsFor(size, versions int) int {
	for _, bits := range slices.Backward(bitSteps) {
		short, long := c.extentOf(harness.Input{Size: 4, Bits: bits}), c.extentOf(harness.Input{Size: size, Bits: bits})
		if len(c.quickAt(short)) >= versions && len(c.reaching(long)) >= versions {
			return bits
		}
	}
	if versions > 2 {
		return c.bitsFor(size, versions-1)
	}
	return bitSteps[0]
}

// checkRounds goes through the magnitudes and the sizes again and again. The first round may go on
// until the deadline, and always covers the short lengths. Later ones leave out the costly sizes,
// and stop at enough.
func (c *checker) checkRounds(ctx context.Context, enough, deadline time.Time, report func(string)) error {
	const shareOfRound = 10 * time.Millisecond
	spent := map[int]time.Duration{}
	for round := 0; round == 0 || round < mostRounds && time.Now().Before(enough); round++ {
		if err := c.checkMagnitudes(ctx, round); err != nil {
			return err
		}
		for _, size := range c.sizes() {
			if round == 0 && c.extentOf(harness.Input{Size: size}).size > alwaysTo && time.Now().After(deadline) {
				c.notes["The budget ran out at size "+display.Count(size)+", so few larger inputs were compared. Raise --budget."] = true
				break
			}
			if round > 0 && time.Now().After(enough) || spent[size] > time.Duration(round)*shareOfRound {
				continue
			}
			report("comparing at size " + display.Count(size))
			took, err := c.checkSize(ctx, round, size)
			if _, panicked := errors.AsType[helperPanic](err); panicked && size <= 1 && c.generated {
				c.smallestSize = max(c.smallestSize, size+1) // a generator may well take r.IntN(n - 1)
			} else if panicked {
				return fmt.Errorf("at size %d, %w", size, err)
			} else if err != nil {
				return err
			}
			spent[size] += took
		}
	}
	return nil
}

// checkSize compares the versions on random inputs of one size, and returns how long the most
// trusted took. Where long lists are too slow together, one long list among short ones may not be.
func (c *checker) checkSize(ctx context.Context, round, size int) (took time.Duration, err error) {
	// Every other batch has integers that only two of the versions need to manage.
	bits := c.bitsFor(size, max(2, len(c.versions)*((round+size)%2)))
	batches := [][]harness.Input{c.draws(round, size, bits, drawsAt(size))}
	if lists := c.traits.Lists; len(lists) > 1 && size > everyLengthTo && !c.generated {
		lopsided := c.draws(round, size, bits, 2*len(lists))
		for i := range lopsided {
			lopsided[i].Only = lists[i%len(lists)]
		}
		batches = append(batches, lopsided)
	}
	for _, inputs := range batches {
		replies, err := c.check(ctx, inputs)
		if err != nil {
			return 0, err
		}
		for _, reply := range replies {
			took += reply.Took
		}
	}
	return took, nil
}

// timedInputs is how many inputs of one size are timed in turn, so that the processor cannot learn
// the branches of one.
const timedInputs = 8

// A timedSize is the inputs that are timed at one size. Size 0 stands for inputs of no one size.
type timedSize struct {
	n      int
	inputs []harness.Input
}

// timedSizes returns the sizes to time: powers of four, and more where a version drops out early.
func (c *checker) timedSizes() (sizes []int) {
	largest := largestSize
	if !c.generated && c.traits.Depth > 1 {
		largest = 1 << (16 / c.traits.Depth)
	} else if !c.generated && c.traits.Depth == 0 {
		largest = min(largest, 1<<min(c.traits.IntBits, 32)/4)
	}
	for _, n := range []int{1, 2, 4, 6, 8, 12, 16, 20, 24, 32, 64, 128, 256, 512, 1 << 10, 1 << 12, 1 << 14, 1 << 16} {
		dropsBy := func(size int) bool { return len(c.reaching(c.extentOf(c.typical(size, 0)[0]))) < len(c.versions) }
		powerOfTwo, powerOfFour := n&(n-1) == 0, n&(n-1) == 0 && bits.Len(uint(n))%2 == 1
		wanted := powerOfFour || powerOfTwo && (largest <= 256 || dropsBy(1024) && !dropsBy(n)) || n < 32 && dropsBy(64)
		if wanted && n >= c.smallestSize && n <= largest {
			sizes = append(sizes, n)
		}
	}
	return sizes
}

// typical returns the inputs to time at size n, with text from one of the harness's alphabets.
func (c *checker) typical(n, alphabet int) (inputs []harness.Input) {
	scalar := c.traits.Depth == 0
	width := bits.Len(uint(n)) + 1
	if !scalar {
		width += 2
	}
	inputs = c.draws(-1, n, width, timedInputs)
	for i := range inputs {
		inputs[i].Mode, inputs[i].Alphabet, inputs[i].Scalar = harness.Typical, alphabet, scalar
	}
	return inputs
}

// checkTypical compares the versions on the inputs that are to be timed, and returns those. At
// each size it takes the first alphabet that the versions accept, since timing a refusal says
// nothing. If they accept none, it returns some inputs that they did accept.
func (c *checker) checkTypical(ctx context.Context) (timed []timedSize, err error) {
	alphabets := 1
	if c.traits.Text && !c.generated {
		alphabets = len(harness.Alphabets)
	}
	alphabet, previousAccepted := 0, false
	for _, n := range c.timedSizes() {
		accepted := false
		for try := 0; try < alphabets && !accepted; try++ {
			inputs := c.typical(n, (alphabet+try)%alphabets)
			replies, err := c.check(ctx, inputs)
			if err != nil {
				return nil, err
			}
			// Beyond the reach of all but one version, that one is still timed.
			accepted = !slices.ContainsFunc(replies, func(r harness.Reply) bool { return r.Refused }) &&
				(len(replies) > 0 || previousAccepted)
			if accepted {
				if len(replies) > 0 { // the time may have run out before all were compared
					inputs = inputs[:min(len(inputs), len(replies))]
				}
				alphabet, timed = inputs[0].Alphabet, append(timed, timedSize{n, inputs})
			}
		}
		previousAccepted = accepted
	}
	if len(timed) < 2 {
		return []timedSize{{inputs: c.accepted}}, nil
	}
	return timed, nil
}
