package nim

import (
	"context"

	"example.com/solvebench/impl"
)

// doubling is the second method for heaps that are too large to count up to. Whether a heap is lost
// follows from the three heaps below it, so adding a stone maps eight states to eight. Squaring
// that map adds any number of stones in 63 steps, with no knowledge of the period of four.
func doubling() impl.Solver {
	return impl.Solver{
		Name: "repeated-squaring",
		Cost: func(impl.Input) (impl.Cost, error) { return impl.Cost{Steps: 1000}, nil },
		Solve: func(_ context.Context, in impl.Input, _ impl.Options) (impl.Result, error) {
			// Bit k of a state says that the heap with k stones fewer is lost.
			var step [8]uint8
			for state := range step {
				step[state] = uint8(state) << 1 & 7
			}
			step[0] = 1       // no move leaves a lost heap
			state := uint8(1) // the empty heap is lost
			for stones := in[0]; stones > 0; stones /= 2 {
				if stones%2 == 1 {
					state = step[state]
				}
				once := step
				for from, to := range once {
					step[from] = once[to]
				}
			}
			return impl.Result{Answer: impl.Bool(state&1 == 0)}, nil
		},
	}
}
