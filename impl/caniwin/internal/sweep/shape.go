package sweep

import (
	"example.com/solvebench/impl/internal/simd"
)

// MaxM is the largest M that a sweep takes. Its hard totals need about 180 GiB.
const MaxM = 44

const (
	// Below smallestSplit numbers, a block is too small for halving it to repay a schedule.
	smallestSplit = 17
	// A block of mostLow numbers has 128 KiB, and stays in the level 2 cache while it is swept.
	mostLow = simd.MaxBlockNumbers
	// Fewer blocks than blocksPerWorker would not repay starting a thread.
	blocksPerWorker = 32
	// Memory cannot feed more threads than maxWorkers.
	maxWorkers = 16
)

// fewestLow is the block from which a set beats the next narrower one. A wider vector wastes more
// and longer rows on starting and finishing its lanes.
var fewestLow = [...]int{simd.AVX2: 12, simd.AVX512: 17, simd.NEON: 12}

// shape splits the numbers 1 to M-1 into low and high ones. It depends on no processor, as the
// states must not.
type shape struct{ low, high, mostWorkers int }

func shapeOf(m int, small bool) shape {
	numbers := m - 1
	low, perWorker := numbers, blocksPerWorker
	switch {
	case small:
		low, perWorker = numbers-numbers/3, 1
	case numbers >= smallestSplit:
		low = numbers - 1 // even one high number halves the memory, as its second block overwrites the first
	}
	low = min(low, mostLow)
	return shape{low: low, high: numbers - low, mostWorkers: min(1<<(numbers-low)/perWorker, maxWorkers)}
}

func (s shape) m() int { return s.low + s.high + 1 }

// distance is the greatest between neighbours in the schedule's order, and so the number of blocks
// that one thread needs.
func (s shape) distance() int {
	distance, middleBinomial := 0, 1
	for n := range s.high {
		distance += middleBinomial
		middleBinomial = middleBinomial * (n + 1) / (n/2 + 1)
	}
	return distance
}

// gapWords lie between large blocks, so that the same rows of several sources do not compete for
// one part of the cache.
func (s shape) gapWords() int {
	if s.low < mostLow {
		return 0
	}
	return 64
}

func (s shape) setFor(settings simd.Tuning) simd.Set {
	set := settings.Set
	for !settings.Small && s.low < fewestLow[set] {
		set = set.Narrower()
	}
	return set
}

// Thresholds lists each M at which a sweep works otherwise than at the M before, with any
// instruction set: by its kernel, its memory, having high numbers or more than one, or using threads.
func Thresholds() (ms []int) {
	type method struct {
		sets          [len(fewestLow)]simd.Set
		high, workers int
		onStack       bool
	}
	var before method
	for m := 1; m <= MaxM; m++ {
		s := shapeOf(m, false)
		this := method{high: min(s.high, 2), workers: min(max(s.mostWorkers-1, 0), 1), onStack: s.onStack()}
		for set := range this.sets {
			this.sets[set] = s.setFor(simd.Tuning{Set: simd.Set(set)})
		}
		if this != before {
			ms = append(ms, m)
		}
		before = this
	}
	return ms
}
