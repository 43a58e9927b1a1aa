package report

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/budget"
	"example.com/solvebench/internal/footprint"
	"example.com/solvebench/internal/report/runfile"
)

// curve is a solver and the inputs that it is measured on. Those are the same for all the solvers
// of a game, so that any two can be compared.
type curve struct {
	game   impl.Game
	solver impl.Solver
	inputs []footprint.Choice
	noted  *runfile.Solver // gets a point for each input
}

// planCurves goes by estimated cost, so every machine measures the same inputs. It leaves out
// a solver that failed verification, whose speed means nothing.
func planCurves(games []impl.Game, run *runfile.Run, options Options) []curve {
	limits, largest := budget.Budget{Time: 250 * time.Millisecond, Bytes: 512 << 20}, int64(1_000_000)
	if options.Quick {
		limits.Time, largest = 3*time.Millisecond, 10_000
	}
	var curves []curve
	for g, game := range games {
		inputs := inputsBySize(game, limits, largest)
		for s, solver := range game.Solvers {
			if noted := &run.Games[g].Solvers[s]; !noted.Failed() {
				curves = append(curves, curve{game, solver, withinReach(game, solver, inputs, limits), noted})
			}
		}
	}
	return curves
}

// inputsBySize takes every size where no solver gets far. Otherwise it takes enough small ones
// to show an exponential, and then three for each power of ten.
func inputsBySize(game impl.Game, limits budget.Budget, largest int64) []footprint.Choice {
	const exponentialReach = 40
	sizes := []int64{2, 4, 6, 8, 12, 16, 20, 24, 32, 50}
	for power := int64(100); power <= largest; power *= 10 {
		sizes = append(sizes, power, 2*power, 5*power)
	}
	inputs := hardInputs(game, slices.DeleteFunc(sizes, func(size int64) bool { return size > largest }))
	getsFar := func(solver impl.Solver) bool {
		reached := withinReach(game, solver, inputs, limits)
		return len(reached) > 0 && game.Size(reached[len(reached)-1].Input) > exponentialReach
	}
	if slices.ContainsFunc(game.Solvers, getsFar) {
		return inputs
	}
	sizes = nil
	for size := int64(3); size <= exponentialReach; size++ {
		sizes = append(sizes, size)
	}
	return hardInputs(game, sizes)
}

func hardInputs(game impl.Game, sizes []int64) []footprint.Choice {
	var inputs []footprint.Choice
	for _, size := range sizes {
		if choice, ok := footprint.HardInput(game, size); ok {
			inputs = append(inputs, choice)
		}
	}
	return inputs
}

// withinReach returns the inputs before the first that the solver may not take.
func withinReach(game impl.Game, solver impl.Solver, inputs []footprint.Choice, limits budget.Budget) []footprint.Choice {
	for i, choice := range inputs {
		if !limits.Allows(solver, choice.Input) || solver.Cost == nil && game.Size(choice.Input) > game.LeetCode.Limits.MaxSize {
			return inputs[:i]
		}
	}
	return inputs
}

// weighAll makes each curve's points, with their states and memory.
func weighAll(ctx context.Context, curves []curve, options Options) error {
	show := options.stage(1)
	for i, c := range curves {
		show(i, len(curves), "weighing "+c.game.Name+" "+c.solver.Name)
		for _, choice := range c.inputs {
			weight, err := footprint.Measure(ctx, c.solver, choice.Input)
			if err != nil {
				return fmt.Errorf("%s %s on %s: %w", c.game.Name, c.solver.Name, choice.ID, err)
			}
			c.noted.Points = append(c.noted.Points, runfile.Point{
				Input: choice.ID, Size: c.game.Size(choice.Input), States: weight.States, PeakBytes: &weight.Bytes, Depth: weight.Depth,
			})
		}
	}
	return nil
}
