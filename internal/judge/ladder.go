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
	"example.com/solvebench/internal/bench/workload"
	"example.com/solvebench/internal/judge/lang"
	"example.com/solvebench/verify"
)

const (
	mostSamples = 10 // of one workload; more would not move the median
	// comparableSamples is the fewest that give a median a 95% confidence interval.
	comparableSamples = 6
	// slowCallMargin keeps a series of repeated calls this far below the time limit, since the
	// series goes on for two sizes after its first slow call.
	slowCallMargin = 50
)

// Placement is an accepted solution's times beside those of the game's own solvers.
type Placement struct {
	Timings []Timing // from the smallest workload up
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
func (s *session) place(ctx context.Context, full bool) {
	placement, err := s.measure(ctx, full)
	s.program.Reset()
	failed, isFailure := errors.AsType[*timingFailure](err)
	switch {
	case ctx.Err() != nil:
	case err == nil:
		s.Placement = placement
	case isFailure && !errors.Is(failed.err, context.DeadlineExceeded):
		s.confirm(ctx, failed)
	case isFailure:
		s.note("not timed: " + failed.id + " came too close to the limits")
	default:
		s.note("not timed: " + err.Error())
	}
}

func (s *session) confirm(ctx context.Context, failed *timingFailure) {
	if _, atFault := errors.AsType[*lang.Fault](failed.err); failed.err != nil && !atFault {
		s.Verdict, s.Err = NotJudged, failed.err
		return
	}
	twice := verify.Options{Cases: []impl.Case{{Input: failed.in}, {Input: failed.in}}, TimeBudget: s.options.Budget}
	if err := s.verify(ctx, s.Game, twice); err == nil && s.Failure != nil {
		return
	}
	failure := &verify.Failure{Kind: verify.Inconsistent, Input: failed.in, Err: failed.err}
	if failed.err == nil {
		failure.Got, failure.Want = &impl.Result{Answer: failed.got}, &failed.want
	}
	s.setVerdict(ctx, failure, nil)
}

// startStopwatch also returns the hard inputs that are quick enough to repeat, and the largest of all.
func (s *session) startStopwatch(ctx context.Context) (watch *stopwatch, quick []solved, largest solved, err error) {
	series := seriesOf(ctx, s.finishedPart())
	if len(series) == 0 {
		return nil, nil, largest, errors.New("the game has no workload within LeetCode's limits")
	}
	watch = &stopwatch{game: s.Game, program: s.program, forgets: s.forgets, warmUp: series[min(pastBaseCases, len(series)/4)], batch: map[string]int{}}
	quick, err = watch.prepare(ctx, series, min(s.budget(slowCallShare), s.options.Limits.Time/slowCallMargin), s.budget(warmUpShare))
	return watch, quick, series[len(series)-1], err
}

// timeUnfinished gives a solution that has passed a limit the growth of the sizes that it finishes.
// Its verdict stands whatever happens on the way.
func (s *session) timeUnfinished(ctx context.Context) {
	defer s.program.Reset()
	if watch, quick, _, err := s.startStopwatch(ctx); err == nil {
		s.timeGrowth(ctx, watch, quick)
	}
}

func (s *session) measure(ctx context.Context, full bool) (*Placement, error) {
	s.progress("timing")
	watch, quick, largest, err := s.startStopwatch(ctx)
	if err != nil {
		return nil, err
	}
	inputs := workloadsOf(ctx, s.Game, largest)
	if !full {
		inputs = inputs[len(inputs)-1:]
	}
	placement := &Placement{}
	if placement.Timings, err = s.timeWorkloads(ctx, watch, inputs); err != nil {
		return nil, err
	}
	if watch.firstCalls {
		s.note("it answers a repeated input far faster, so each time is of a first call in a fresh process")
	}
	if watch.roundTrip {
		s.note("these times include the pipes; print each call's nanoseconds after its answer to leave them out")
	}
	if full || s.Claim != nil {
		err = s.timeGrowth(ctx, watch, quick)
	}
	if err == nil && full {
		err = s.addOurs(ctx, placement.Timings)
	}
	return placement, err
}

// workloadsOf lists the game's workloads within LeetCode's limits, up to one of the largest size.
func workloadsOf(ctx context.Context, game impl.Game, largest solved) []solved {
	var inputs []solved
	for _, id := range game.Workloads.Default {
		if named, ok := solveWorkload(ctx, game, id); ok {
			inputs = append(inputs, named)
		}
	}
	slices.SortStableFunc(inputs, func(a, b solved) int { return cmp.Compare(game.Size(a.in), game.Size(b.in)) })
	if len(inputs) == 0 || game.Size(largest.in) > game.Size(inputs[len(inputs)-1].in) {
		inputs = append(inputs, largest)
	}
	return inputs
}

func (s *session) timeWorkloads(ctx context.Context, watch *stopwatch, inputs []solved) ([]Timing, error) {
	var timings []Timing
	for _, on := range inputs {
		s.progress("timing " + on.id)
		plan := sampling{each: s.budget(sampleShare), least: 1, most: mostSamples, end: time.Now().Add(s.budget(workloadShare))}
		if s.options.Repeatable {
			plan.least = comparableSamples
		}
		samples, err := watch.samples(ctx, on, plan)
		if err != nil {
			return nil, err
		}
		name := workload.Workload{Benchmark: workload.Solve, Game: s.Game, ID: on.id}.Name(solverName)
		timings = append(timings, Timing{ID: on.id, Solution: bench.Rung{Name: name, Solver: solverName, Samples: samples}})
	}
	return timings, nil
}

func (s *session) addOurs(ctx context.Context, timings []Timing) error {
	s.progress("timing our solvers")
	s.program.Reset()
	var workloads []bench.Workload
	for _, timing := range timings {
		workloads = append(workloads, bench.Workload{Game: s.Game, ID: timing.ID, Solvers: s.Game.Solvers})
	}
	results, err := bench.Run(ctx, workloads, bench.Options{Count: 3, Time: s.budget(ourTimeShare),
		MaxCost: impl.Cost{Steps: float64(max(s.budget(ourCallShare), 10*time.Millisecond))}})
	for i, ladder := range results.Ladders {
		timings[i].Ours = ladder.Rungs
	}
	return err
}
