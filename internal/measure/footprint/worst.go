package footprint

import (
	"context"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
)

// Kind says how the input of a size was chosen.
type Kind string

const (
	Worst Kind = "worst" // it has the most states of all that the game names for the size
	Hard  Kind = "hard"  // it is the game's stated one
)

// Choice is the input that stands for a size.
type Choice struct {
	ID    string
	Input impl.Input
	Kind  Kind
}

// HardInput returns the game's stated input of a size, and false if it has none.
func HardInput(game impl.Game, size int64) (Choice, bool) {
	hard, ok := budget.HardAt(game, size)
	return Choice{ID: hard.ID, Input: hard.Input, Kind: Hard}, ok
}

// WorstInput tries every input that the game names for a size, on all processors, and returns the
// first with the most states. That can take seconds. Past size 18, or where one call is estimated
// at over a second, it returns [HardInput]. It reports false if the game has no input of the size.
func WorstInput(ctx context.Context, game impl.Game, solver impl.Solver, size int64) (Choice, bool, error) {
	const largestScanned = 18
	hard, ok := HardInput(game, size)
	if !ok || size > largestScanned || !budget.Of(time.Second).Allows(solver, hard.Input) {
		return hard, ok, nil
	}
	var choices []Choice
	for id := range game.Workloads.OfSize(size) {
		if in, err := game.Workloads.Input(id); err == nil && budget.Default().Allows(solver, in) {
			choices = append(choices, Choice{ID: id, Input: in, Kind: Worst})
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
	for i, choice := range choices {
		group.Go(func() (err error) {
			if err = ctx.Err(); err == nil {
				states[i], err = States(ctx, solver, choice.Input)
			}
			return err
		})
	}
	err := group.Wait()
	return choices[slices.Index(states, slices.Max(states))], true, err
}
