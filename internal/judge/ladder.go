package judge

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"example.com/solvebench/bench"
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/judge/lang"
	"example.com/solvebench/internal/measure/workload"
	"example.com/solvebench/verify"
)

// Placement is an accepted solution's times beside those of the game's own solvers.
type Placement struct {
	Timings []Timing // from the smallest workload up
	Growth  *Growth  // nil where the times do not tell
}

// Timing is the times on one workload.
type Timing struct {
	ID       string
	Solution bench.Rung
	Ours     []bench.Rung // in the order of the ladder
}

// Seconds is the median time of a rung, or 0 if it was not timed.
func Seconds(rung bench.Rung) float64 {
	if len(rung.Samples) == 0 {
		return 0
	}
	var times []float64
	for _, sample := range rung.Samples {
		times = append(times, sample.Nanoseconds/1e9)
	}
	return benchfile.Median(times)
}

// GoFormat returns the solution's samples in the Go benchmark format. It leaves ours out, so that
// a comparison of two attempts is about them alone.
func (p *Placement) GoFormat() []byte {
	var text bytes.Buffer
	out := benchfile.NewSolverWriter(&text)
	for _, timing := range p.Timings {
		for _, sample := range timing.Solution.Samples {
			out.Result("Benchmark"+timing.Solution.Name, sample.N, benchfile.Nanoseconds(sample.Nanoseconds))
		}
	}
	return text.Bytes()
}

// place times the solution: in full, or else alone and on the largest workload only.
// What goes wrong on the way counts as much as in any other case.
func (t *trial) place(ctx context.Context, full bool) {
	placement, err := t.measure(ctx, full)
	t.program.Reset()
	failed, isMishap := errors.AsType[*mishap](err)
	switch {
	case ctx.Err() != nil:
	case err == nil:
		t.Placement = placement
	case isMishap && !errors.Is(failed.err, context.DeadlineExceeded):
		t.reopen(ctx, failed)
	case isMishap:
		t.note("not timed: " + failed.id + " came too close to the limits")
	default:
		t.note("not timed: " + err.Error())
	}
}

func (t *trial) reopen(ctx context.Context, failed *mishap) {
	if _, atFault := errors.AsType[*lang.Fault](failed.err); failed.err != nil && !atFault {
		t.Verdict, t.Err = NotJudged, failed.err
		return
	}
	twice := verify.Options{Cases: []impl.Case{{Input: failed.in}, {Input: failed.in}}, TimeBudget: t.options.Budget}
	if err := t.verify(ctx, t.game, twice); err == nil && t.Failure != nil {
		return
	}
	failure := &verify.Failure{Kind: verify.Inconsistent, Input: failed.in, Err: failed.err}
	if failed.err == nil {
		failure.Got, failure.Want = &impl.Result{Answer: failed.got}, &failed.want
	}
	t.convict(ctx, failure, nil)
}

func (t *trial) measure(ctx context.Context, full bool) (*Placement, error) {
	t.progress("timing")
	series := seriesOf(ctx, t.game)
	if len(series) == 0 {
		return nil, errors.New("the game has no workload within LeetCode's limits")
	}
	subjects := workloadsOf(ctx, t.game, series[len(series)-1])
	if !full {
		subjects = subjects[len(subjects)-1:]
	}
	const pastBaseCases = 4
	warmUp := series[min(pastBaseCases, len(series)/4)]
	watch := &stopwatch{game: t.game, program: t.program, warmUp: warmUp, batch: map[string]int{}}
	quick, err := watch.prepare(ctx, series, t.budget(timingShare/100), t.budget(timingShare/15))
	if err != nil {
		return nil, err
	}
	placement := &Placement{}
	if placement.Timings, err = t.timeWorkloads(ctx, watch, subjects); err != nil {
		return nil, err
	}
	if watch.firstCalls {
		t.note("it answers a repeated input far faster, so each time is of a first call in a fresh process")
	}
	if watch.roundTrip {
		t.note("these times include the pipes; print each call's nanoseconds after its answer to leave them out")
	} else if full {
		placement.Growth, err = watch.growth(ctx, quick, time.Now().Add(t.budget(timingShare/8)))
	}
	if err == nil && full {
		err = t.addOurs(ctx, placement.Timings)
	}
	return placement, err
}

// workloadsOf lists the game's workloads within LeetCode's limits, up to one of the largest size.
func workloadsOf(ctx context.Context, game impl.Game, largest subject) []subject {
	var subjects []subject
	for _, id := range game.Workloads.Default {
		if named, ok := newSubject(ctx, game, id); ok {
			subjects = append(subjects, named)
		}
	}
	slices.SortStableFunc(subjects, func(a, b subject) int { return cmp.Compare(game.Size(a.in), game.Size(b.in)) })
	if len(subjects) == 0 || game.Size(largest.in) > game.Size(subjects[len(subjects)-1].in) {
		subjects = append(subjects, largest)
	}
	return subjects
}

func (t *trial) timeWorkloads(ctx context.Context, watch *stopwatch, subjects []subject) ([]Timing, error) {
	var timings []Timing
	for _, on := range subjects {
		t.progress("timing " + on.id)
		plan := sampling{each: t.budget(timingShare / 300), least: 1, most: 10, end: time.Now().Add(t.budget(timingShare / 8))}
		if t.options.Repeatable {
			plan.least = 6
		}
		samples, err := watch.samples(ctx, on, plan)
		if err != nil {
			return nil, err
		}
		name := workload.Workload{Benchmark: workload.Solve, Game: t.game, ID: on.id}.Name(solverName)
		timings = append(timings, Timing{ID: on.id, Solution: bench.Rung{Name: name, Solver: solverName, Samples: samples}})
	}
	return timings, nil
}

func (t *trial) addOurs(ctx context.Context, timings []Timing) error {
	t.progress("timing our solvers")
	t.program.Reset()
	var workloads []bench.Workload
	for _, timing := range timings {
		workloads = append(workloads, bench.Workload{Game: t.game, ID: timing.ID, Solvers: t.game.Solvers})
	}
	results, err := bench.Run(ctx, workloads, bench.Options{Count: 3, Time: t.budget(timingShare / 1000),
		MaxCost: impl.Cost{Steps: float64(max(t.budget(timingShare/6), 10*time.Millisecond))}})
	for i, ladder := range results.Ladders {
		timings[i].Ours = ladder.Rungs
	}
	return err
}
