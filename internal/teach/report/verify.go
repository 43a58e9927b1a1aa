package report

import (
	"context"
	"fmt"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/ladder/verification"
	"example.com/solvebench/verify"
)

// verifyAll checks every solver and planted fault, and notes the verdicts in run.
func verifyAll(ctx context.Context, games []impl.Game, run *Run, options Options) error {
	var settings verify.Options
	if options.Quick {
		settings.Effort = verify.Quick
	}
	var checks verification.Checks
	for _, game := range games {
		checks = slices.Concat(checks, verification.Of(game, game.Solvers, settings), verification.OfFaults(game, settings))
	}
	if err := checks.Run(ctx, func(done, total int, doing string) { options.show(verifying, done, total, doing) }); err != nil {
		return err
	}
	for g, game := range games {
		count := len(game.Solvers) + len(game.Faults)
		noteVerdicts(&run.Games[g], game, checks[:count])
		checks = checks[count:]
	}
	return nil
}

// noteVerdicts records a game's checks, which are those of its solvers followed by those of its faults.
func noteVerdicts(noted *Game, game impl.Game, checks verification.Checks) {
	failures := checks.Failures()
	for s, check := range checks[:len(game.Solvers)] {
		own := slices.IndexFunc(failures, func(failure *verify.Failure) bool { return failure.Solver == check.Solver.Name })
		if own >= 0 {
			noted.Solvers[s].Verification = &Verification{Checks: check.Cases(), Failure: describe(game, failures[own])}
		} else if check.Cases() > 0 {
			noted.Solvers[s].Verification = &Verification{Checks: check.Cases()}
		}
	}
	for _, check := range checks[len(game.Solvers):] {
		fault := Fault{Name: check.Solver.Name, Idea: check.Solver.Idea}
		for _, layer := range check.Layers {
			fault.Layers = append(fault.Layers, Layer{Name: layer.Name, Checks: layer.Cases, Caught: layer.Failure != nil})
		}
		if failure := check.ShortestFailure(); failure != nil {
			fault.Evidence = describe(game, failure)
		}
		noted.Faults = append(noted.Faults, fault)
	}
}

func describe(game impl.Game, failure *verify.Failure) string {
	return fmt.Sprintf("%s %s", failure.Kind, verification.Counterexample(game, failure).Summary())
}
