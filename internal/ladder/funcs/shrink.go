package funcs

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"example.com/solvebench/internal/ladder/funcs/harness"
)

// mostCalls is the length of the longest sequence whose inputs are shrunk, or go into a written test.
const mostCalls = 16

// A sequence is inputs that are called in order, of which the last shows a fault.
type sequence []harness.Input

// String spares gopter, which formats every candidate, from going through large inputs.
func (sequence) String() string { return "" }

func (s sequence) last() harness.Input { return s[len(s)-1] }

func (s sequence) with(i int, in harness.Input) sequence {
	return slices.Concat(s[:i], sequence{in}, s[i+1:])
}

// A pass proposes simpler forms of a sequence, the boldest first.
type pass func(sequence) iter.Seq[sequence]

// shrink returns the simplest form of a failing sequence that it finds in the given time. An error of
// fails ends it.
func (c *checker) shrink(ctx context.Context, s sequence, limit time.Duration, fails func(sequence) (bool, error)) (_ sequence, err error) {
	deadline, changed := time.Now().Add(limit), true
	apply := func(pass pass, share time.Duration) {
		ends := time.Now().Add(min(share, time.Until(deadline)))
		going := func() bool { return err == nil && time.Now().Before(ends) }
		s = shrinkBy(pass, s, going, func(s sequence) (failed bool) {
			failed, err = fails(s)
			changed = changed || failed
			return failed
		})
	}
	apply(fewerCalls, limit)
	passes := []pass{fewerCalls, eachInput(smallerArguments), eachInput(simplerArguments)}
	if c.generated {
		passes = []pass{fewerCalls, eachInput(smallerDraws), eachInput(simplerDraws)}
	}
	for s = slices.Clone(s); changed && len(s) <= mostCalls && time.Now().Before(deadline); {
		changed = false
		for _, pass := range passes {
			if err := cmp.Or(err, c.makeExplicit(ctx, s)); err != nil {
				return nil, err
			}
			apply(pass, limit/3) // a long input that cannot be shortened must leave time for its numbers
		}
	}
	return s, err
}

// makeExplicit turns recipes into what can be shrunk: the arguments themselves, or the random words
// that a generator takes. Whatever a generator makes of other words keeps its promise.
func (c *checker) makeExplicit(ctx context.Context, s sequence) error {
	for i, in := range s {
		if in.Mode == harness.Given {
			continue
		}
		described, err := c.describe(ctx, in)
		if err != nil {
			return err
		}
		if c.generated {
			s[i] = harness.Input{Seed: in.Seed, Size: described.Size, Tape: described.Tape}
		} else {
			s[i] = harness.Input{Mode: harness.Given, Size: in.Size, Bits: in.Bits, Args: harness.Decode(described.Args)}
		}
	}
	return nil
}

// shrinkBy has gopter take the first candidate that still fails, until none does.
func shrinkBy(pass pass, start sequence, going func() bool, fails func(sequence) bool) sequence {
	stop := func() {}
	defer func() { stop() }()
	shrinker := func(value any) gopter.Shrink {
		stop()
		var next func() (sequence, bool)
		next, stop = iter.Pull(pass(value.(sequence)))
		return func() (any, bool) {
			candidate, more := next()
			return candidate, more && going()
		}
	}
	known := true // that the start fails
	property := prop.ForAll1(gen.Const(start).WithShrinker(shrinker), func(value any) (any, error) {
		holds := !known && !fails(value.(sequence))
		known = false
		return holds, nil
	})
	parameters := gopter.DefaultTestParametersWithSeed(0)
	parameters.MinSuccessfulTests, parameters.MaxShrinkCount = 1, math.MaxInt
	result := property.Check(parameters)
	if result.Error != nil {
		panic(result.Error)
	}
	return result.Args[len(result.Args)-1].Arg.(sequence)
}

// chunks yields ranges of n items: all of them, then halves, quarters and so on.
func chunks(n int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for length := n; length > 0; length /= 2 {
			for to := n; to > 0; to -= length {
				if !yield(max(to-length, 0), to) {
					return
				}
			}
		}
	}
}

// fewerCalls leaves out ranges of the calls before the last.
func fewerCalls(s sequence) iter.Seq[sequence] {
	return func(yield func(sequence) bool) {
		for from, to := range chunks(len(s) - 1) {
			if !yield(slices.Concat(s[:from], s[to:])) {
				return
			}
		}
	}
}

// eachInput makes a pass that changes one input at a time. Candidates returns false once yield has.
func eachInput(candidates func(in harness.Input, yield func(harness.Input) bool) bool) pass {
	return func(s sequence) iter.Seq[sequence] {
		return func(yield func(sequence) bool) {
			for i := range s {
				if !candidates(s[i], func(in harness.Input) bool { return yield(s.with(i, in)) }) {
					return
				}
			}
		}
	}
}

// smallerDraws asks the generator for smaller sizes, with fewer of the same words or with new ones.
func smallerDraws(in harness.Input, yield func(harness.Input) bool) bool {
	for n := range towardsZero(int64(in.Size)) {
		if n < 0 {
			continue
		}
		try := func(seed uint64, tape []byte) bool { return yield(harness.Input{Seed: seed, Size: int(n), Tape: tape}) }
		words := len(in.Tape) / 8
		dropped := words * (in.Size - int(n)) / in.Size
		for from := words - dropped; from >= 0 && dropped > 0; from -= max(1, words/16) {
			if !try(in.Seed, slices.Concat(in.Tape[:8*from], in.Tape[8*(from+dropped):])) {
				return false
			}
		}
		for seed := range uint64(256 / (n + 4)) {
			if !try(seed, nil) {
				return false
			}
		}
	}
	return true
}

// simplerDraws sets random words to one from which math/rand/v2 makes the smallest number of any
// usual range. Zero would do so too, but the generator would reject it and draw again.
func simplerDraws(in harness.Input, yield func(harness.Input) bool) bool {
	least := binary.BigEndian.AppendUint64(nil, 1<<32)
	for from, to := range chunks(len(in.Tape) / 8) {
		tape := slices.Concat(in.Tape[:8*from], bytes.Repeat(least, to-from), in.Tape[8*to:])
		if !bytes.Equal(tape, in.Tape) && !yield(harness.Input{Seed: in.Seed, Size: in.Size, Tape: tape}) {
			return false
		}
	}
	return true
}

// towardsZero yields numbers that are simpler than x: 0, small powers of two, and then gopter's
// ever smaller steps back from x. The powers come first so that a slow call is seen to grow slow.
func towardsZero(x int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		magnitude := min(uint64(x), uint64(-x))
		if x == 0 || !yield(0) {
			return
		}
		for power := uint64(1); power < magnitude; power *= 2 {
			if !yield(int64(power)) || x < 0 && !yield(-int64(power)) {
				return
			}
		}
		for next := gen.UInt64Shrinker(magnitude); ; {
			smaller, more := next()
			if !more || smaller.(uint64) > 0 && !yield(int64(smaller.(uint64))*(x>>63|1)) {
				return
			}
		}
	}
}
