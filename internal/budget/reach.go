package budget

import (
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
// It looks at two sizes in a row, as a shortcut may settle every other one.
func (b Budget) Reach(game impl.Game, solver impl.Solver, most int64) int64 {
	allows := func(size int64) bool {
		in, ok := HardInput(game, size)
		return ok && b.Allows(solver, in)
	}
	fits := func(size int64) bool { return allows(size) && (size == 1 || allows(size-1)) }
	// Doubling first keeps the inputs built on the way no larger than twice the answer.
	var low int64
	high := min(1, most)
	for fits(high) {
		if high == most {
			return most
		}
		low, high = high, high+min(high, most-high)
	}
	return low + int64(sort.Search(int(high-low), func(step int) bool { return !fits(low + int64(step) + 1) }))
}
