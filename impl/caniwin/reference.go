package caniwin

import (
	"context"
	"fmt"
	"math/bits"

	"example.com/solvebench/impl"
)

// plainSweep is the second method for inputs that are too large for a search. It shares no code
// with the solvers, takes none of their shortcuts, and has no threads, vectors or reused memory.
//
// A position is a set of used numbers. It is lost if no unused number reaches the total and no
// move leads to a lost position. A word has a bit for each set of the numbers 1 to 6, a block has
// a word for each set of the other low numbers, and each set of high numbers has a block. A block
// in which the mover can always reach the total has no lost position, and is left out.
func plainSweep() impl.Solver {
	return impl.Solver{Name: "plain-sweep", Cost: plainSweepCost, Solve: solvePlainSweep}
}

const (
	plainWordNumbers = 6
	plainLargestM    = 64*len(highSet{}) - 1
)

// highSet has bit x for a used number x.
type highSet [4]uint64

func (s highSet) has(x int) bool { return s[x/64]>>(x%64)&1 == 1 }

func (s highSet) with(x int) highSet {
	s[x/64] |= 1 << (x % 64)
	return s
}

type plainGame struct{ m, total, low int }

// newPlainGame takes larger blocks for larger totals, which leave less of a block out of play.
func newPlainGame(in impl.Input) plainGame {
	const totalPerLowNumber, mostLow = 20, 16
	m, total := int(in[0]), int(in[1])
	return plainGame{m, total, min(m, max(plainWordNumbers+2, min(total/totalPerLowNumber, mostLow)))}
}

// plainlySettled covers a total that the first pick reaches, and one that nobody does.
func plainlySettled(in impl.Input) bool { return in[1] <= in[0] || in[1] > in[0]*(in[0]+1)/2 }

func solvePlainSweep(ctx context.Context, in impl.Input, _ impl.Options) (impl.Result, error) {
	if plainlySettled(in) {
		return impl.Result{Answer: impl.Bool(in[1] <= in[0])}, nil
	}
	g := newPlainGame(in)
	layers := g.highSetsBySize()
	var after map[highSet][]uint64
	for size := len(layers) - 1; size >= 0; size-- {
		lost := make(map[highSet][]uint64, len(layers[size]))
		for _, high := range layers[size] {
			if err := ctx.Err(); err != nil {
				return impl.Result{}, err
			}
			lost[high.used] = g.lostIn(high, after)
		}
		after = lost
	}
	return impl.Result{Answer: impl.Bool(after[highSet{}][0]&1 == 0)}, nil
}

// highPart is the high numbers of a position.
type highPart struct {
	used             highSet
	sum, largestUsed int
	largestUnused    int // 0 if all are used
}

func (g plainGame) pick(from highPart, x int) highPart {
	to := highPart{used: from.used.with(x), sum: from.sum + x, largestUsed: max(from.largestUsed, x)}
	for y := from.largestUnused; y > g.low && to.largestUnused == 0; y-- {
		if !to.used.has(y) {
			to.largestUnused = y
		}
	}
	return to
}

func (g plainGame) hasBlock(high highPart) bool { return high.sum+high.largestUnused < g.total }

// highSetsBySize finds every block, since each subset of a block's high set has a block too.
func (g plainGame) highSetsBySize() [][]highPart {
	start := highPart{largestUsed: g.low}
	if g.m > g.low {
		start.largestUnused = g.m
	}
	var layers [][]highPart
	for layer := []highPart{start}; len(layer) > 0; {
		layers, layer = append(layers, layer), nil
		for _, from := range layers[len(layers)-1] {
			for x := from.largestUsed + 1; x <= g.m; x++ {
				if to := g.pick(from, x); g.hasBlock(to) {
					layer = append(layer, to)
				}
			}
		}
	}
	return layers
}

func (g plainGame) words() int { return 1 << max(g.low-plainWordNumbers, 0) }

// lostIn returns a block, given those with one more high number used.
func (g plainGame) lostIn(high highPart, after map[highSet][]uint64) []uint64 {
	block := make([]uint64, g.words())
	for x := g.low + 1; x <= g.m; x++ {
		if to := g.pick(high, x); !high.used.has(x) && g.hasBlock(to) {
			for w, lost := range after[to.used] {
				block[w] |= lost
			}
		}
	}
	for w := len(block) - 1; w >= 0; w-- {
		won, left, largestUnused := block[w], g.total-high.sum, high.largestUnused
		for used := uint(w); used != 0; used &= used - 1 {
			left -= plainWordNumbers + 1 + bits.TrailingZeros(used)
		}
		for unused := uint(len(block) - 1 - w); unused != 0; unused &= unused - 1 {
			won |= block[w+int(unused&-unused)]
			largestUnused = max(largestUnused, plainWordNumbers+1+bits.TrailingZeros(unused))
		}
		block[w] = lostInWord(won | g.wonAtOnce(left, largestUnused))
	}
	return block
}

// unusedIn[x-1] marks the sets of a word that lack the number x.
var unusedIn = [plainWordNumbers]uint64{
	0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff,
}

// sumReaches[n] marks the sets of a word whose sum is at least n. The last marks none.
var sumReaches = func() (table [plainWordNumbers*(plainWordNumbers+1)/2 + 2]uint64) {
	for set := range 64 {
		sum := 0
		for x := 1; x <= plainWordNumbers; x++ {
			sum += x * (set >> (x - 1) & 1)
		}
		for n := range sum + 1 {
			table[n] |= 1 << set
		}
	}
	return table
}()

// wonAtOnce marks the sets of a word from which one pick reaches the total. Left and largestUnused
// describe the numbers outside the word.
func (g plainGame) wonAtOnce(left, largestUnused int) uint64 {
	reaches := func(x int) uint64 { return sumReaches[min(max(left-x, 0), len(sumReaches)-1)] }
	if largestUnused > 0 {
		return reaches(largestUnused)
	}
	var won uint64
	for x := 1; x <= plainWordNumbers; x++ {
		if x <= g.m {
			won |= unusedIn[x-1] & reaches(x)
		} else {
			won |= ^unusedIn[x-1] // there is no such position, so no move to it may count
		}
	}
	return won
}

// lostInWord applies the rule of the game until nothing changes, which takes at most a round for
// each move that stays within the word.
func lostInWord(won uint64) uint64 {
	for lost := ^won; ; {
		next := ^(won | lost>>1&unusedIn[0] | lost>>2&unusedIn[1] | lost>>4&unusedIn[2] |
			lost>>8&unusedIn[3] | lost>>16&unusedIn[4] | lost>>32&unusedIn[5])
		if next == lost {
			return lost
		}
		lost = next
	}
}

func plainSweepCost(in impl.Input) (impl.Cost, error) {
	const stepsPerWord, stepsPerPick, bytesPerBlock = 60, 40, 250
	if plainlySettled(in) {
		return impl.Cost{Steps: 1}, nil
	}
	if in[0] > int64(plainLargestM) {
		return impl.Cost{}, fmt.Errorf("takes M up to %d", plainLargestM)
	}
	g := newPlainGame(in)
	blocks, words := g.countBlocks(), float64(g.words())
	return impl.Cost{
		Steps: blocks * (words*stepsPerWord + float64(g.m)*stepsPerPick),
		Bytes: blocks * (8*words + bytesPerBlock), // two layers and their garbage are seldom more
	}, nil
}

// countBlocks counts them by their largest unused number, above which all are used.
func (g plainGame) countBlocks() float64 {
	blocks, withSum := 1.0, make([]float64, g.total)
	withSum[0] = 1
	for largest := g.low + 1; largest <= g.m; largest++ {
		for sum := range g.total - (largest+g.m)*(g.m-largest+1)/2 {
			blocks += withSum[sum]
		}
		for sum := g.total - 1; sum >= largest; sum-- {
			withSum[sum] += withSum[sum-largest]
		}
	}
	return blocks
}
