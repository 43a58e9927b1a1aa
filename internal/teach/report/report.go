// Package report makes the run behind `solvebench report`: it verifies and measures every solver.
// Package runfile stores a run, and package page draws it.
package report

import (
	"context"
	"runtime"
	"strings"
	"time"

	"github.com/klauspost/cpuid/v2"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/teach/report/runfile"
)

// Options are the settings of [Measure].
type Options struct {
	Quick    bool
	Tool     string                              // the version of solvebench
	Progress func(done, total int, doing string) // may be nil
}

// share is the part of a run, in percent, that one of its stages usually takes.
type share struct{ from, to int }

var verifying, timing, weighing = share{0, 30}, share{30, 75}, share{75, 100}

// stage reports the progress of a stage as that of the whole run.
func (o Options) stage(s share) func(done, total int, doing string) {
	return func(done, total int, doing string) {
		if o.Progress != nil {
			o.Progress(s.from+(s.to-s.from)*done/max(total, 1), 100, doing)
		}
	}
}

// Measure verifies the games' solvers and measures those that pass. A wrong solver is no error,
// but a failure in the run. Nothing else in the process may work meanwhile.
func Measure(ctx context.Context, games []impl.Game, options Options) (*runfile.Run, error) {
	run := &runfile.Run{
		Made: time.Now().UTC().Truncate(time.Second), Quick: options.Quick, Tool: options.Tool,
		Machine: runfile.Machine{CPU: strings.TrimSpace(cpuid.CPU.BrandName), OS: runtime.GOOS, Arch: runtime.GOARCH, Go: runtime.Version()},
	}
	for _, game := range games {
		run.Games = append(run.Games, runfile.Describe(game))
	}
	if err := verifyAll(ctx, games, run, options); err != nil {
		return nil, err
	}
	if err := timeAll(ctx, games, run, options); err != nil {
		return nil, err
	}
	return run, weighAll(ctx, games, run, options)
}
