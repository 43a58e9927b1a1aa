package budget

import (
	"errors"
	"sort"

	"example.com/solvebench/impl"
)

// HardInput returns the game's stated hard input of a size.
func HardInput(game impl.Game, size int64) (impl.Input, bool) {
	for id := range game.Workloads.OfSize(size) {
		in, err := game.Workloads.Input(id)
		return in, err == nil
	}
	return nil, false
}

// Reach returns the largest size up to most whose hard input the solver may take, or 0.
func (b Budget) Reach(game impl.Game, solver impl.Solver, most int64) int64 {
	admit := func(size int64) (admitted, overBudget bool) {
		in, ok := HardInput(game, size)
		if !ok {
			return false, false
		}
		_, err := b.Admit(solver, in)
		refusal, _ := errors.AsType[*Refusal](err)
		return err == nil, err != nil && refusal.Flag != ""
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
