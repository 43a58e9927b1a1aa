package budget

import (
	"iter"
	"sort"

	"example.com/solvebench/impl"
)

// Hard is the input that a game states as hard for a size.
type Hard struct {
	Size  int64
	ID    string // its name as a workload
	Input impl.Input
}

// HardAt returns the game's hard input of a size, and false if it has none.
func HardAt(game impl.Game, size int64) (Hard, bool) {
	for id := range game.Workloads.OfSize(size) {
		in, err := game.Workloads.Input(id)
		return Hard{Size: size, ID: id, Input: in}, err == nil
	}
	return Hard{}, false
}

// HardInput is [HardAt] for a caller that needs only the input.
func HardInput(game impl.Game, size int64) (impl.Input, bool) {
	hard, ok := HardAt(game, size)
	return hard.Input, ok
}

// Sizes yields every size from 1 to dense, then sizes that grow by half, and ends on largest.
func Sizes(dense, largest int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for size := int64(1); yield(size) && size < largest; {
			if size < dense {
				size++
			} else {
				size += min(max(size/2, 1), largest-size)
			}
		}
	}
}

// Climb yields the hard input of each of the rising sizes, until one is over the budget. It passes
// over a size that the game lacks, or that the method does not apply to.
func (b Budget) Climb(game impl.Game, estimate Estimate, sizes iter.Seq[int64]) iter.Seq[Hard] {
	return func(yield func(Hard) bool) {
		for size := range sizes {
			hard, ok := HardAt(game, size)
			if !ok {
				continue
			}
			if err := b.Check(estimate(hard.Input)); IsOverBudget(err) || err == nil && !yield(hard) {
				return
			}
		}
	}
}

// Reach returns the largest size up to most whose hard input the solver may take, or 0. For a
// solver without an estimate, most must lie within what the caller holds it to.
func (b Budget) Reach(game impl.Game, solver impl.Solver, most int64) int64 {
	if !HasEstimate(solver) {
		return b.ReachOf(game, func(impl.Input) (impl.Cost, error) { return impl.Cost{}, nil }, most)
	}
	return b.ReachOf(game, solver.Cost, most)
}

// ReachOf returns the largest size up to most whose hard input is within the budget, or 0.
func (b Budget) ReachOf(game impl.Game, estimate Estimate, most int64) int64 {
	admit := func(size int64) (admitted, overBudget bool) {
		in, ok := HardInput(game, size)
		if !ok {
			return false, false
		}
		err := b.Check(estimate(in))
		return err == nil, IsOverBudget(err)
	}
	// A shortcut may settle every other size, or a method apply to only those, so look at two.
	fits := func(size int64) bool {
		this, thisOver := admit(max(size, 2))
		if thisOver {
			return false
		}
		before, beforeOver := admit(max(size, 2) - 1)
		return (this || before) && !beforeOver
	}
	// Doubling first keeps the inputs built on the way no larger than twice the answer.
	low, high := int64(0), min(1, most)
	for low < most && fits(high) {
		low, high = high, high+min(high, most-high)
	}
	size := low + int64(sort.Search(int(high-low), func(step int) bool { return !fits(low + int64(step) + 1) }))
	if admitted, _ := admit(max(size, 1)); !admitted {
		return max(size-1, 0)
	}
	return max(size, min(1, most))
}
