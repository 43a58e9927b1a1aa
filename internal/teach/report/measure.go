package report

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/klauspost/cpuid/v2"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/bench/workload"
	"example.com/solvebench/internal/growth/solvers"
	"example.com/solvebench/internal/ladder/verification"
	"example.com/solvebench/internal/problem/budget"
)

// Options are the settings of [Measure].
type Options struct {
	Quick    bool
	Tool     string                              // the version of solvebench
	Progress func(done, total int, doing string) // may be called from several goroutines
	// Verified, if set, gets the failures of verification, long before the run is finished.
	Verified func(failures []string)
}

// effort is how far a run goes.
type effort struct {
	limits     budget.Budget // of one timed call
	largest    int64         // size
	samples    int
	sampleTime time.Duration
	bounds     budget.Budget // of one call in the test of a bound
}

func (o Options) effort() effort {
	if o.Quick {
		limits := budget.Of(3 * time.Millisecond)
		return effort{limits, 10_000, 3, 500 * time.Microsecond, limits}
	}
	return effort{budget.Budget{Time: 250 * time.Millisecond, Bytes: 512 << 20}, 1_000_000, 6, 4 * time.Millisecond, budget.Of(200 * time.Millisecond)}
}

// stage is one part of a run, and the percentages of the whole that it usually spans.
type stage struct {
	verb     string
	from, to int
}

var verifying, counting, sampling, weighing = stage{"verifying", 0, 25}, stage{"counting", 25, 35}, stage{"timing", 35, 90}, stage{"weighing", 90, 100}

// show reports the progress of a stage as that of the whole run.
func (o Options) show(s stage, done, total int, subject string) {
	if o.Progress != nil {
		o.Progress(s.from+(s.to-s.from)*done/max(total, 1), 100, s.verb+" "+subject)
	}
}

// Measure verifies the games' solvers and measures those that pass. A wrong solver is no error,
// but a failure in the run. Nothing else in the process may work meanwhile.
func Measure(ctx context.Context, games []impl.Game, options Options) (*Run, error) {
	// Timing and weighing force thousands of collections. Each would go through every call stack that
	// the memory profiler has sampled, and verification leaves it many.
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 0
	run := &Run{
		Made: time.Now().UTC().Truncate(time.Second), Quick: options.Quick, Tool: options.Tool,
		Machine: Machine{CPU: strings.TrimSpace(cpuid.CPU.BrandName), OS: runtime.GOOS, Arch: runtime.GOARCH, Go: runtime.Version()},
	}
	for _, game := range games {
		run.Games = append(run.Games, Describe(game))
	}
	if err := verifyAll(ctx, games, run, options); err != nil {
		return nil, err
	}
	if options.Verified != nil {
		options.Verified(run.Failures())
	}
	var all []*subject
	for g, game := range games {
		for s, solver := range game.Solvers {
			all = append(all, &subject{game: game, solver: solver, rung: s, noted: &run.Games[g].Solvers[s], gauge: solvers.NewGauge(game, solver)})
		}
	}
	countAll(ctx, all, options)
	timeAll(ctx, all, options)
	for i, s := range all {
		options.show(weighing, i, len(all), s.name())
		s.weigh(ctx)
		s.judgeBounds(ctx)
	}
	return run, ctx.Err()
}

// subject is a solver that is being measured. It keeps only the names of its inputs, since long rows
// on the heap would make collections rare, and so flatter the solvers that allocate.
type subject struct {
	game   impl.Game
	solver impl.Solver
	rung   int // its place on the game's ladder
	noted  *Solver
	gauge  *solvers.Gauge

	results []impl.Result    // the checked one of each point
	survey  []solvers.Sample // for the verdicts on its bounds
}

func (s *subject) name() string { return s.game.Name + " " + s.solver.Name }

// fail notes that the solver is wrong. It loses its points, as its speed means nothing.
func (s *subject) fail(input string, failure error) {
	if s.noted.Verification == nil {
		s.noted.Verification = &Verification{}
	}
	s.noted.Verification.Failure, s.noted.Points = fmt.Sprintf("on %s: %v", input, failure), nil
}

// countAll does, on all processors, everything that needs neither the clock nor the heap to itself.
// The plainest solvers take longest, so they start first.
func countAll(ctx context.Context, all []*subject, options Options) {
	effort := options.effort()
	var done atomic.Int64
	inputs := map[string]map[string][]solvers.Sample{} // by game and solver
	for _, s := range all {
		if s.rung == 0 {
			inputs[s.game.Name] = solvers.ChartInputs(s.game, effort.limits, effort.largest)
		}
	}
	plainestFirst := slices.SortedStableFunc(slices.Values(all), func(a, b *subject) int { return a.rung - b.rung })
	verification.SideBySide(ctx, plainestFirst, func(ctx context.Context, s *subject) error {
		options.show(counting, int(done.Add(1))-1, len(all), s.name())
		s.count(ctx, inputs[s.game.Name][s.solver.Name], effort)
		return nil
	})
}

// count gives a verified solver a point for each input. One call finds the states, the depth and
// the result, which is checked as `solvebench bench` would.
func (s *subject) count(ctx context.Context, inputs []solvers.Sample, effort effort) {
	for _, on := range inputs {
		if s.noted.Failed() || ctx.Err() != nil {
			return
		}
		w := workload.Named(s.game, on.Input)[0]
		checked, err := w.Check(ctx, s.gauge.Tracing(on.Input), impl.Options{Threads: 1}, effort.limits)
		if err != nil {
			s.fail(on.Input, err)
			return
		}
		s.noted.Points = append(s.noted.Points, Point{Input: on.Input, Size: on.Size, States: checked.Want.States})
		s.results = append(s.results, checked.Want)
	}
	if len(inputs) > 0 && s.noted.Bounds != (Bounds{}) {
		s.survey, _ = s.gauge.Count(ctx, effort.bounds) // without one, the page says that the bounds were not tested
	}
}

// weigh adds peak memory and depth to every point.
func (s *subject) weigh(ctx context.Context) {
	for i, point := range s.noted.Points {
		footprint, err := s.gauge.Footprint(ctx, point.Input)
		if err != nil {
			s.fail(point.Input, err)
			return
		}
		s.noted.Points[i].PeakBytes, s.noted.Points[i].Depth = &footprint.Bytes, footprint.Depth
	}
}
