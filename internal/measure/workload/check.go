package workload

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/measure/timing"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/oracle"
	"example.com/solvebench/verify"
)

// Checked is a call whose result has been checked, and so may be timed.
type Checked struct {
	timing.Call
	Elapsed time.Duration // of the checked call
	// Confirmed is false if no second method reaches the input, which leaves only the laws.
	Confirmed bool
}

// Check makes one call and judges its result. The solver must be within limits. Unless ctx has
// ended, an error means that a solver is wrong.
func (w Workload) Check(ctx context.Context, solver impl.Solver, options impl.Options, limits budget.Budget) (Checked, error) {
	in, err := w.Input()
	if err != nil {
		return Checked{}, err
	}
	cost, _ := limits.Admit(solver, in)
	copied, start := slices.Clone(in), time.Now()
	result, callErr := oracle.CallWithin(ctx, oracle.Patience(cost), solver, copied, options)
	checked := Checked{Call: timing.Call{Solver: solver, Input: in, Options: options, Want: result}, Elapsed: time.Since(start)}
	if callErr == nil && !slices.Equal(copied, in) {
		callErr = errors.New("the call changed its input")
	}
	// The result to be timed is the very one that is judged. A call that failed is made again, to be diagnosed.
	judged := solver
	judged.Solve = func(ctx context.Context, asked impl.Input, _ impl.Options) (impl.Result, error) {
		if callErr == nil && slices.Equal(asked, in) {
			return result, nil
		}
		return solver.Solve(ctx, asked, options)
	}
	confirm := w.confirmSolution
	if w.Benchmark != Solve {
		confirm = w.confirmYardstick
	}
	if checked.Confirmed, err = confirm(ctx, judged, in, limits); err != nil {
		return Checked{}, err
	}
	if callErr != nil {
		return Checked{}, fmt.Errorf("%s: %w", w.Name(solver.Name), callErr)
	}
	return checked, nil
}

func (w Workload) confirmSolution(ctx context.Context, solver impl.Solver, in impl.Input, limits budget.Budget) (bool, error) {
	given := impl.Case{Input: in}
	for _, example := range w.Game.Checks.Examples {
		if slices.Equal(example.Input, in) {
			given, given.Source = example, "the game's examples"
		}
	}
	// The verifier lets a second opinion cost ten times MaxCost, so ask for no more than is needed.
	cost, _ := limits.Admit(solver, in)
	cost = impl.Cost{Steps: max(cost.Steps+1, float64(DefaultBudget().Time)/10), Bytes: float64(limits.Bytes)}
	report, err := verify.Run(ctx, w.Game, solver, verify.Options{Cases: []impl.Case{given}, MaxCost: cost})
	if failure := cmp.Or(report.Failure, report.PeerFailure); failure != nil {
		return false, failure
	}
	return len(report.Unchecked) == 0, err
}

// confirmYardstick compares with another of the yardstick's solvers, whether selected or not.
func (w Workload) confirmYardstick(ctx context.Context, solver impl.Solver, in impl.Input, limits budget.Budget) (bool, error) {
	got, err := oracle.Call(ctx, solver, in, impl.Options{})
	if err != nil {
		return false, fmt.Errorf("%s: %w", w.Name(solver.Name), err)
	}
	others := Named(w.Game, w.ID)
	for _, other := range slices.Backward(others[len(others)-1].Solvers) {
		if other.Name == solver.Name || !limits.Allows(other, in) {
			continue
		}
		want, err := oracle.Call(ctx, other, in, impl.Options{})
		if err == nil && got.Value != want.Value {
			err = fmt.Errorf("%s disagrees with %s", w.Name(solver.Name), other.Name)
		}
		return true, err
	}
	return false, nil
}

// Screen runs the quick checks, so that a solver that is wrong on other inputs is not timed either.
// Unless ctx has ended, an error means that it is wrong.
func Screen(ctx context.Context, game impl.Game, solver impl.Solver) error {
	report, err := verify.Run(ctx, game, solver, verify.Options{Effort: verify.Quick})
	if report.Failure != nil {
		return report.Failure
	}
	return err
}
