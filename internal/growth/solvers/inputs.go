package solvers

import (
	"context"
	"iter"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/growth"
	"example.com/solvebench/internal/problem/budget"
)

const (
	smallestSize = 4
	largestSize  = 1 << 21
	// A solver that cannot pass this size is run at every size.
	largestSteep = 64
	// With this many sizes in hand, a further one must cost under a tenth of the limit.
	enoughSizes = 16
)

// sizesFor returns the sizes at which a solver's bounds are tested. It goes by estimates alone, so
// that every machine runs the same sizes.
func sizesFor(game impl.Game, solver impl.Solver, limits budget.Budget) (sizes []int64) {
	estimate, thrifty := budget.EstimateOf(game, solver), limits
	thrifty.Time /= 10
	for _, steep := range []bool{false, true} {
		sizes = nil
		for hard := range limits.Climb(game, estimate, candidates(game, steep)) {
			if len(sizes) >= enoughSizes && thrifty.Check(estimate(hard.Input)) != nil {
				break
			}
			sizes = append(sizes, hard.Size)
		}
		if len(sizes) > 0 && sizes[len(sizes)-1] > largestSteep {
			break
		}
	}
	return sizes
}

// candidates yields the sizes of [growth.NextSize], and only those up to 64 if steep. In a game
// without odd sizes it takes the even one above.
func candidates(game impl.Game, steep bool) iter.Seq[int64] {
	_, hasOdd := budget.HardAt(game, smallestSize|1)
	return func(yield func(int64) bool) {
		for size := int64(smallestSize); size <= largestSize && (!steep || size <= largestSteep) && yield(size); {
			if size = growth.NextSize(size, steep); !hasOdd {
				size += size % 2
			}
		}
	}
}

// ChartInputs returns, by the name of each solver, the hard inputs on which to draw its curves. All
// solvers climb the same [growth.ChartSizes], so that any two can be compared.
func ChartInputs(game impl.Game, limits budget.Budget, largest int64) map[string][]Sample {
	var inputs map[string][]Sample
	for _, steep := range []bool{false, true} {
		sizes, reached := growth.ChartSizes(largest, steep), int64(0)
		inputs = map[string][]Sample{}
		for _, solver := range game.Solvers {
			for hard := range limits.Climb(game, budget.EstimateOf(game, solver), slices.Values(sizes)) {
				inputs[solver.Name] = append(inputs[solver.Name], Sample{Size: hard.Size, Input: hard.ID, Kind: Hard})
				reached = max(reached, hard.Size)
			}
		}
		if reached > growth.SteepChart {
			break
		}
	}
	return inputs
}

// Kind says how the input of a size was chosen.
type Kind string

const (
	Worst Kind = "worst" // it has the most states of all that the game names for the size
	Hard  Kind = "hard"  // it is the game's stated one
)

// worstInput tries every input that the game names for a size, on all processors, and returns the
// first with the most states. That can take seconds. Past size 18, or where one call is estimated
// at over a second, it returns the game's hard input.
func worstInput(ctx context.Context, game impl.Game, solver impl.Solver, size int64) (Sample, impl.Input, error) {
	const largestScanned = 18
	hard, _ := budget.HardAt(game, size) // the size is one that has it
	var all []budget.Hard
	if size <= largestScanned && budget.Of(time.Second).Allows(solver, hard.Input) {
		for id := range game.Workloads.OfSize(size) {
			if in, err := game.Workloads.Input(id); err == nil && budget.Default().Allows(solver, in) {
				all = append(all, budget.Hard{ID: id, Input: in})
			}
		}
	}
	if len(all) < 2 {
		return Sample{Size: size, Input: hard.ID, Kind: Hard}, hard.Input, nil
	}
	states := make([]int64, len(all))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	if solver.Reset != nil { // it remembers, so its calls cannot run side by side
		group.SetLimit(1)
	}
	for i, each := range all {
		group.Go(func() (err error) {
			if err = ctx.Err(); err == nil {
				states[i], err = countStates(ctx, solver, each.Input)
			}
			return err
		})
	}
	err := group.Wait()
	worst := all[slices.Index(states, slices.Max(states))]
	return Sample{Size: size, Input: worst.ID, Kind: Worst}, worst.Input, err
}
