// Package report makes the run behind `solvebench report`: it verifies and measures every solver.
// Package runfile stores a run, and package page draws it.
package report

import (
	"context"
	"runtime"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/report/runfile"
)

// Options are the settings of [Measure].
type Options struct {
	Quick    bool
	Progress func(done, total int, doing string) // may be nil
}

// stage reports progress within one of the three stages of a run.
func (o Options) stage(index int) func(done, total int, doing string) {
	const stages, parts = 3, 1000
	return func(done, total int, doing string) {
		if o.Progress != nil {
			o.Progress(index*parts+parts*done/max(total, 1), stages*parts, doing)
		}
	}
}

// Measure verifies the games' solvers and measures those that pass. A wrong solver is no error,
// but a failure in the run. Nothing else in the process may work meanwhile.
func Measure(ctx context.Context, games []impl.Game, options Options) (*runfile.Run, error) {
	run := &runfile.Run{
		Made: time.Now().UTC().Truncate(time.Second), Quick: options.Quick,
		Machine: runfile.Machine{OS: runtime.GOOS, Arch: runtime.GOARCH, Go: runtime.Version()},
	}
	for _, game := range games {
		run.Games = append(run.Games, runfile.Describe(game))
	}
	if err := verifyAll(ctx, games, run, options); err != nil {
		return nil, err
	}
	all := planCurves(games, run, options)
	if err := weighAll(ctx, all, options); err != nil {
		return nil, err
	}
	return run, timeAll(ctx, all, run, options)
}
