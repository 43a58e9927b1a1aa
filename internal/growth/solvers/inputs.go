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

// sizesFor goes by estimates alone, so that every machine runs the same sizes.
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

// Kind says how the input of a size was chosen.
type Kind string

const (
	Worst Kind = "worst" // it has the most states of all that the game names for the size
	Hard  Kind = "hard"  // it is the game's stated one
)

// choice is the input that stands for a size.
type choice struct {
	ID    string
	Input impl.Input
	Kind  Kind
}

// hardInput returns the game's stated input of a size, and false if it has none.
func hardInput(game impl.Game, size int64) (choice, bool) {
	hard, ok := budget.HardAt(game, size)
	return choice{ID: hard.ID, Input: hard.Input, Kind: Hard}, ok
}

// worstInput tries every input that the game names for a size, on all processors, and returns the
// first with the most states. That can take seconds. Past size 18, or where one call is estimated
// at over a second, it returns [hardInput]. It reports false if the game has no input of the size.
func worstInput(ctx context.Context, game impl.Game, solver impl.Solver, size int64) (choice, bool, error) {
	const largestScanned = 18
	hard, ok := hardInput(game, size)
	if !ok || size > largestScanned || !budget.Of(time.Second).Allows(solver, hard.Input) {
		return hard, ok, nil
	}
	var choices []choice
	for id := range game.Workloads.OfSize(size) {
		if in, err := game.Workloads.Input(id); err == nil && budget.Default().Allows(solver, in) {
			choices = append(choices, choice{ID: id, Input: in, Kind: Worst})
		}
	}
	if len(choices) == 1 {
		return hard, true, nil
	}
	states := make([]int64, len(choices))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	if solver.Reset != nil {
		group.SetLimit(1)
	}
	for i, each := range choices {
		group.Go(func() (err error) {
			if err = ctx.Err(); err == nil {
				states[i], err = States(ctx, solver, each.Input)
			}
			return err
		})
	}
	err := group.Wait()
	return choices[slices.Index(states, slices.Max(states))], true, err
}
