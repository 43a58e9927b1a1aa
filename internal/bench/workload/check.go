package workload

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/oracle"
	"example.com/solvebench/verify"
)

// Checked is a call whose result has been checked, and so may be timed.
type Checked struct {
	Call
	Elapsed time.Duration // of the checked call
	// Confirmed is false if no second method reaches the input, which leaves only the laws.
	Confirmed   bool
	ConfirmedBy string
	// OtherFailure is set if another solver was shown to be wrong while this one was confirmed.
	OtherFailure error
}

const (
	// confirmingMoves is what the minimax may spend on a workload: a few milliseconds.
	confirmingMoves = 2e4
	// A second method may take confirmingFactor times as long as the solver, or as the default budget.
	confirmingFactor = 10
)

// Check makes one call and judges its result. The solver must be within limits. Unless ctx has
// ended, an error means that the solver is wrong.
func (w Workload) Check(ctx context.Context, solver impl.Solver, options impl.Options, limits budget.Budget) (Checked, error) {
	in, err := w.Input()
	if err != nil {
		return Checked{}, err
	}
	cost, _ := limits.Admit(solver, in)
	reset(solver)
	copied, start := slices.Clone(in), time.Now()
	result, err := oracle.CallWithin(ctx, oracle.Patience(cost), solver, copied, options)
	checked := Checked{Call: Call{Solver: solver, Input: in, Options: options, Want: result}, Elapsed: time.Since(start)}
	if err == nil && !slices.Equal(copied, in) {
		err = errors.New("the call changed its input")
	}
	most := impl.Cost{Steps: max(cost.Steps+1, DefaultBudget().Cost().Steps), Bytes: float64(limits.Bytes)}
	var verdict oracle.Verdict
	if err == nil {
		verdict, err = w.oracle(most, &checked).Judge(ctx, in, oracle.Evidence{Result: result, By: solver.Name})
	}
	if wrong := verdict.Wrong; wrong != nil {
		disagreement := fmt.Errorf("%s disagrees with %s", w.Name(wrong.By), verdict.Truth.By)
		if wrong.By != solver.Name {
			checked.OtherFailure = disagreement
		} else {
			err = disagreement
		}
	} else if err != nil {
		err = fmt.Errorf("%s: %w", w.Name(solver.Name), err)
	}
	// Where only the solver's own word stands against another's, nothing is confirmed.
	if verdict.Truth.By != "" && verdict.Truth.By != solver.Name {
		checked.Confirmed, checked.ConfirmedBy = true, verdict.Truth.By
	}
	if w.Benchmark == Solve && (err != nil || checked.OtherFailure != nil || !checked.Confirmed) {
		err = cmp.Or(w.diagnose(ctx, &checked, most, err == nil || verdict.Wrong != nil), err)
	}
	if err != nil {
		return Checked{}, err
	}
	return checked, nil
}

// reset makes a solver forget, since the checked call must do the work that each timed call will do.
func reset(solver impl.Solver) {
	if solver.Reset != nil {
		solver.Reset()
	}
}

// oracle returns one that judges by all the game's solvers, or all the benchmark's, whether they are selected or not.
func (w Workload) oracle(most impl.Cost, checked *Checked) *oracle.Oracle {
	game := w.Game
	if w.Benchmark != Solve {
		extra, _ := game.Workloads.Extra(w.ID)
		game.Scored, game.Solvers, game.Checks = true, extra.Solvers, impl.Checks{References: extra.References}
		game.Rules = impl.Rules{Work: func(impl.Input) float64 { return math.Inf(1) }} // no minimax knows this work
	}
	return &oracle.Oracle{
		Game: game, ReferenceMoves: confirmingMoves,
		PeerBudget: budget.Of(time.Duration(min(confirmingFactor*most.Steps, budget.Default().Cost().Steps))),
		PeerFailed: func(name string, _ impl.Input, err error) {
			checked.OtherFailure = fmt.Errorf("%s: %w", w.Name(name), err)
		},
	}
}

// diagnose has the verifier shrink a failure, or hold a result that is not confirmed to the game's
// examples and laws. If the call answered, that very result is the one judged.
func (w Workload) diagnose(ctx context.Context, checked *Checked, most impl.Cost, answered bool) error {
	call, given := checked.Call, impl.Case{Input: checked.Input}
	for _, example := range w.Game.Checks.Examples {
		if slices.Equal(example.Input, call.Input) {
			given, given.Source = example, "the game's examples"
		}
	}
	judged := call.Solver
	judged.Solve = func(ctx context.Context, asked impl.Input, _ impl.Options) (impl.Result, error) {
		if answered && slices.Equal(asked, call.Input) {
			return call.Want, nil
		}
		return call.Solver.Solve(ctx, asked, call.Options)
	}
	report, err := verify.Run(ctx, w.Game, judged, verify.Options{Cases: []impl.Case{given}, MaxCost: most})
	if report.PeerFailure != nil {
		checked.OtherFailure = report.PeerFailure
	}
	if failure := report.Failure; failure != nil {
		if call.Options.Threads > 1 { // verify --input would call it on one thread
			failure.Replay = ""
			failure.Err = errors.Join(fmt.Errorf("it was called with Threads = %d", call.Options.Threads), failure.Err)
		}
		return failure
	}
	if _, stated := oracle.Expected(given); stated && !checked.Confirmed {
		checked.Confirmed, checked.ConfirmedBy = true, given.Source
	}
	return err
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
