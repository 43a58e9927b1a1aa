package sweep

import (
	"fmt"
	"math/bits"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/kernel/avx2"
	"example.com/solvebench/internal/kernel/meter"
)

// MaxM is the largest M that a sweep takes. Its hard totals need about 350 GiB.
const MaxM = 44

// A block has a bit for each set of the low numbers. The set of the other, high, numbers names it.
type block []uint64

// kernel lays out and sweeps blocks.
type kernel interface {
	words(low int) int
	// sweep marks the lost sets in b, which may be one of the sources. These are the blocks that
	// taking a high number leads to. The spare is what the block's high numbers leave of it.
	sweep(b block, low int, sources []block, spare int)
	lost(b block, set int) bool
}

// shape splits the numbers into low and high ones. It depends on M alone, as the states must.
type shape struct{ low, high int }

func shapeOf(m int) shape {
	const (
		smallestSplit = 18 // below this, one block is too small for halving it to repay a schedule
		mostLow       = 20 // 128 KiB, so that a block stays in the level 2 cache while it is swept
	)
	if m < smallestSplit {
		return shape{low: m}
	}
	// Even one high number halves the memory, as its second block overwrites the first.
	low := min(m-1, mostLow)
	return shape{low: low, high: m - low}
}

func (s shape) kernel() kernel {
	if avx2.Available() && s.low > avx2.RowNumbers {
		return skewed{}
	}
	return portable{}
}

// Sweeper solves any totals for one M, one at a time, in the same memory.
type Sweeper struct {
	shape
	kernel  kernel
	workers int
	unused  []block
}

// New returns a sweeper that uses up to the given number of threads. M is from 1 to [MaxM].
func New(m, threads int) *Sweeper {
	s := shapeOf(m)
	return &Sweeper{shape: s, kernel: s.kernel(), workers: max(1, min(threads, s.mostWorkers()))}
}

// Wins tells whether the first player wins. The total is from 1 to 1+…+M.
func (s *Sweeper) Wins(total int, count *meter.Meter) bool {
	spare := sumUpTo(s.low+s.high) - total
	var last block
	if s.high == 0 {
		last = s.newBlock()
		s.kernel.sweep(last, s.low, nil, spare)
		count.Add(1 << s.low)
	} else {
		last = s.sweepBlocks(spare, count)
	}
	s.unused = append(s.unused, last)
	return !s.kernel.lost(last, 1<<s.low-1)
}

func (s *Sweeper) newBlock() block {
	if b := s.reuseBlock(); b != nil {
		return b
	}
	return make(block, s.kernel.words(s.low))
}

func (s *Sweeper) reuseBlock() block {
	n := len(s.unused)
	if n == 0 {
		return nil
	}
	b := s.unused[n-1]
	s.unused = s.unused[:n-1]
	return b
}

// Cost estimates [Sweeper.Wins] on any kernel and any number of threads.
func Cost(m, total int64) (impl.Cost, error) {
	if m > MaxM {
		return impl.Cost{}, fmt.Errorf("takes M up to %d, as it keeps a bit for each set of numbers", MaxM)
	}
	const (
		stepsPerSet   = 0.16 // near the portable kernel's pace; vectors take a third of it
		stepsPerEntry = 20   // the schedule visits every high set, swept or not
		entryBytes    = 32
		fixed         = 1000 // steps and bytes that the smallest call takes
	)
	s := shapeOf(int(m))
	entries, swept := float64(int64(1)<<s.high), s.blocksUnder(int(total))
	words := portable{}.words(s.low)
	if s.low > avx2.RowNumbers {
		words = skewed{}.words(s.low)
	}
	held := min(swept, float64(s.mostBlocks()))
	if swept < entries {
		held++ // the one that stands for all the others
	}
	return impl.Cost{
		Steps: swept*float64(int(1)<<s.low)*stepsPerSet + entries*stepsPerEntry + fixed,
		Bytes: held*allocated(8*words) + entries*entryBytes + fixed,
	}, nil
}

// allocated allows for the runtime's rounding: to a size class, or else to whole pages.
func allocated(bytes int) float64 { return float64(bytes + min(bytes/4, 8<<10)) }

// blocksUnder counts the blocks whose used high numbers fall short of the total.
func (s shape) blocksUnder(total int) float64 {
	withSum := make([]float64, total)
	withSum[0] = 1
	blocks := 1.0
	for x := s.low + 1; x <= s.low+s.high; x++ {
		for sum := total - 1; sum >= x; sum-- {
			withSum[sum] += withSum[sum-x]
			blocks += withSum[sum-x]
		}
	}
	return blocks
}

func sumUpTo(m int) int { return m * (m + 1) / 2 }

// sumOf adds up a set whose lowest bit stands for the number first.
func sumOf(set, first int) int {
	sum := 0
	for ; set != 0; set &= set - 1 {
		sum += first + bits.TrailingZeros(uint(set))
	}
	return sum
}

func fillOnes(words []uint64) {
	for i := range words {
		words[i] = ^uint64(0)
	}
}
