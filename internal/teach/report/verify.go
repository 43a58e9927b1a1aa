package report

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/kernel/gamekit"
	"example.com/solvebench/internal/problem/input"
	"example.com/solvebench/internal/teach/report/runfile"
	"example.com/solvebench/verify"
)

// verifyAll checks every solver and planted fault side by side, and notes the verdicts in run.
func verifyAll(ctx context.Context, games []impl.Game, run *runfile.Run, options Options) error {
	total, show := 0, options.stage(verifying)
	for _, game := range games {
		total += len(game.Solvers) + len(game.Faults)
	}
	var done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), 8))
	reports := make([][]verify.Report, len(games))
	for g, game := range games {
		reports[g] = make([]verify.Report, len(game.Solvers)+len(game.Faults))
		for s, solver := range slices.Concat(game.Solvers, game.Faults) {
			checks := verify.Options{EveryLayer: s >= len(game.Solvers)}
			if options.Quick {
				checks.Effort = verify.Quick
			}
			group.Go(func() (err error) {
				defer done.Add(1)
				show(int(done.Load()), total, "verifying "+game.Name+" "+solver.Name)
				reports[g][s], err = verify.Run(ctx, game, solver, checks)
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for g, game := range games {
		noteVerdicts(&run.Games[g], game, reports[g])
	}
	return nil
}

// noteVerdicts takes the reports on the solvers followed by those on the faults.
func noteVerdicts(noted *runfile.Game, game impl.Game, reports []verify.Report) {
	for s, solver := range game.Solvers {
		failure := reports[s].Failure
		for _, other := range reports {
			if failure == nil && other.PeerFailure != nil && other.PeerFailure.Solver == solver.Name {
				failure = other.PeerFailure
			}
		}
		if failure != nil {
			noted.Solvers[s].Verification = &runfile.Verification{Checks: reports[s].Cases(), Failure: describe(game, failure)}
		} else if reports[s].Cases() > 0 {
			noted.Solvers[s].Verification = &runfile.Verification{Checks: reports[s].Cases()}
		}
	}
	for f, fault := range game.Faults {
		noted.Faults = append(noted.Faults, scored(game, fault, reports[len(game.Solvers)+f]))
	}
}

// scored gives as evidence the shortest failure that any layer found.
func scored(game impl.Game, fault impl.Solver, report verify.Report) runfile.Fault {
	noted := runfile.Fault{Name: fault.Name, Idea: fault.Idea}
	for _, layer := range report.Layers {
		noted.Layers = append(noted.Layers, runfile.Layer{Name: layer.Name, Checks: layer.Cases, Caught: layer.Failure != nil})
		if layer.Failure == nil {
			continue
		}
		if evidence := describe(game, layer.Failure); noted.Evidence == "" || len(evidence) < len(noted.Evidence) {
			noted.Evidence = evidence
		}
	}
	return noted
}

// describe puts a failure in one line.
func describe(game impl.Game, failure *verify.Failure) string {
	var calls []string
	for _, in := range append(slices.Clone(failure.Before), failure.Input) {
		call := input.Brief(game, in)
		if len(game.Params) > 1 {
			call = "(" + gamekit.JoinNumbers(in, ", ") + ")"
		}
		calls = append(calls, call)
	}
	line := fmt.Sprintf("%s on %s", failure.Kind, strings.Join(calls, ", then "))
	switch {
	case failure.Got != nil && failure.Want != nil:
		return fmt.Sprintf("%s: got %s, want %s", line,
			input.Outcome(game, failure.Input, *failure.Got), input.Outcome(game, failure.Input, *failure.Want))
	case failure.Err != nil:
		return fmt.Sprintf("%s: %v", line, failure.Err)
	}
	return line
}
