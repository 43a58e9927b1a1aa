package workload

import (
	"context"
	"iter"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/caniwin"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/impl/predictwinner"
	"example.com/solvebench/internal/problem/budget"
)

func TestEveryDefaultWorkloadHasASecondMethod(t *testing.T) {
	for _, game := range catalog.Games() {
		for _, id := range DefaultIDs(game) {
			for _, w := range Named(game, id) {
				in, _ := w.Input()
				oracle := w.oracle(DefaultBudget().Cost(), nil)
				for _, solver := range w.Solvers {
					if budget.Default().Allows(solver, in) && !oracle.Covers(solver.Name, in) {
						t.Errorf("nothing confirms %s", w.Name(solver.Name))
					}
				}
			}
		}
	}
}

func changing(solver impl.Solver, change func(impl.Options, *impl.Result)) impl.Solver {
	solve := solver.Solve
	solver.Solve = func(ctx context.Context, in impl.Input, options impl.Options) (impl.Result, error) {
		result, err := solve(ctx, in, options)
		change(options, &result)
		return result, err
	}
	return solver
}

func TestASweepThatIsWrongOnTwoThreadsIsNotTimed(t *testing.T) {
	game := caniwin.Game()
	game.Checks.Shrink = func(impl.Input) iter.Seq[impl.Input] { return slices.Values([]impl.Input{}) }
	sweep, _ := game.FindSolver("bit-sweep")
	sweep = changing(sweep, func(options impl.Options, result *impl.Result) {
		if options.Threads == 2 {
			result.Answer = impl.Bool(result.Answer == "false")
		}
	})
	w := Named(game, "m30-t300")[0]
	if checked, err := w.Check(t.Context(), sweep, impl.Options{Threads: 1}, DefaultBudget()); err != nil || !strings.Contains(checked.ConfirmedBy, "recorded") {
		t.Errorf("one thread: confirmed by %q, %v", checked.ConfirmedBy, err)
	}
	if _, err := w.Check(t.Context(), sweep, impl.Options{Threads: 2}, DefaultBudget()); err == nil || !strings.Contains(err.Error(), "Threads = 2") {
		t.Errorf("two threads: got %v", err)
	}
}

func TestARightSolverIsNotFailedForAnotherOnesFault(t *testing.T) {
	game := predictwinner.Game()
	game.Checks.References = nil
	last := len(game.Solvers) - 1
	game.Solvers[last] = changing(game.Solvers[last], func(_ impl.Options, result *impl.Result) { result.Value += 2 })
	right, _ := game.FindSolver("dp-1d")
	checked, err := Named(game, "random-n201")[0].Check(t.Context(), right, impl.Options{}, DefaultBudget())
	if err != nil || !checked.Confirmed || checked.OtherFailure == nil || !strings.Contains(checked.OtherFailure.Error(), "fusion") {
		t.Errorf("got %v and %v", err, checked.OtherFailure)
	}
}

func TestTheCheckedCallOfASolverThatRemembersCanBeRepeated(t *testing.T) {
	game, remembers := caniwin.Game(), true
	solver := changing(game.Solvers[0], func(_ impl.Options, result *impl.Result) {
		if remembers {
			result.States = 1
		}
		remembers = true
	})
	solver.Reset = func() { remembers = false }
	checked, err := Named(game, "m4-t6")[0].Check(t.Context(), solver, impl.Options{}, DefaultBudget())
	if err != nil {
		t.Fatal(err)
	}
	if err := checked.Repeat(t.Context(), 2); err != nil {
		t.Error(err)
	}
}
