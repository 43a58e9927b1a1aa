package judge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"example.com/solvebench/bench"
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/growth"
	"example.com/solvebench/internal/judge/lang"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/verify"
)

// Timing is the times on one workload.
type Timing struct {
	Workload string
	Samples  []bench.Sample // of the solution
	Ours     []bench.Rung   // the game's own solvers, in the order of its ladder
}

// medianSeconds returns the median time of a call, or 0 if there are no samples.
func medianSeconds(samples []bench.Sample) float64 {
	if len(samples) == 0 {
		return 0
	}
	var times []float64
	for _, sample := range samples {
		times = append(times, sample.Nanoseconds/1e9)
	}
	return benchfile.Median(times)
}

// time times the solution and settles its claim. Unless full is set, it times only the largest
// workload and what a claim needs, and none of our solvers.
func (s *session) time(ctx context.Context, full bool) {
	if !s.isMeasurable() || ctx.Err() != nil || s.Verdict != Accepted && !full && s.Claim == nil {
		return
	}
	defer s.program.Reset()
	timings, err := s.takeTimes(ctx, full)
	failed, isFailure := errors.AsType[*timingFailure](err)
	switch {
	case ctx.Err() != nil || s.Verdict != Accepted: // a solution that has passed a limit keeps that verdict
	case err == nil:
		s.Timings = timings
	case !isFailure:
		s.note("not timed: " + err.Error())
	case errors.Is(failed.err, context.DeadlineExceeded):
		s.note("not timed: " + failed.id + " came too close to the limits")
	default:
		s.failWhileTimed(ctx, failed)
	}
	if !s.isMeasurable() {
		s.Growth, s.Claim = nil, nil
	}
	if s.Verdict == Accepted && s.Claim != nil && s.Claim.Verdict == growth.Broken {
		s.Verdict = TooComplex
	}
}

// takeTimes times the workloads if the solution is accepted, and rising sizes if its growth is wanted.
func (s *session) takeTimes(ctx context.Context, full bool) (timings []Timing, err error) {
	// The series goes on for two sizes after its first slow call, which must stay within the time limit.
	const slowCallMargin = 50
	s.progress("timing")
	series := hardSeries(ctx, s.finishedPart())
	if len(series) == 0 {
		return nil, errors.New("the game has no workload within LeetCode's limits")
	}
	watch := &stopwatch{game: s.Game, program: s.program, stateless: s.stateless, batch: map[string]int{}}
	quick, err := watch.prepare(ctx, series, min(s.budget(slowCallShare), s.options.Limits.Time/slowCallMargin), s.budget(warmUpShare))
	if err == nil && s.Verdict == Accepted {
		inputs := workloadsOf(ctx, s.Game, series[len(series)-1])
		if !full {
			inputs = inputs[len(inputs)-1:]
		}
		timings, err = s.timeWorkloads(ctx, watch, inputs)
	}
	if err == nil && (full || s.Claim != nil) {
		err = s.timeGrowth(ctx, watch, quick)
	}
	if err == nil && full && timings != nil {
		err = s.timeOurs(ctx, timings)
	}
	return timings, err
}

// hardSeries returns the game's hard input at each of the rising sizes that has one.
func hardSeries(ctx context.Context, game impl.Game) []solved {
	var series []solved
	for size := range risingSizes(game, func(size int64) bool { return size < everySizeUpTo }) {
		if hard, found := budget.HardAt(game, size); found {
			series = appendWorkloads(ctx, game, series, hard.ID)
		}
	}
	return series
}

// workloadsOf returns the game's workloads within LeetCode's limits, from the smallest up. It adds
// largest if none of them has its size.
func workloadsOf(ctx context.Context, game impl.Game, largest solved) []solved {
	inputs := appendWorkloads(ctx, game, nil, game.Workloads.Default...)
	slices.SortStableFunc(inputs, func(a, b solved) int { return cmp.Compare(game.Size(a.in), game.Size(b.in)) })
	if len(inputs) == 0 || game.Size(largest.in) > game.Size(inputs[len(inputs)-1].in) {
		inputs = append(inputs, largest)
	}
	return inputs
}

func (s *session) timeWorkloads(ctx context.Context, watch *stopwatch, inputs []solved) ([]Timing, error) {
	const (
		mostSamples       = 10 // more would not move the median
		comparableSamples = 6  // the fewest that give a median a 95% confidence interval
	)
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
		timings = append(timings, Timing{Workload: on.id, Samples: samples})
	}
	if watch.caches {
		s.note("it answers a repeated input far faster, so each time is of a first call in a fresh process")
	}
	if watch.roundTrip {
		s.note("these times include the pipes; print each call's nanoseconds after its answer to leave them out")
	}
	return timings, nil
}

// timeOurs adds the times of the game's own solvers.
func (s *session) timeOurs(ctx context.Context, timings []Timing) error {
	s.progress("timing our solvers")
	s.program.Reset()
	var workloads []bench.Workload
	for _, timing := range timings {
		workloads = append(workloads, bench.Workload{Game: s.Game, ID: timing.Workload, Solvers: s.Game.Solvers})
	}
	results, err := bench.Run(ctx, workloads, bench.Options{Count: 3, Time: s.budget(ourTimeShare),
		MaxCost: impl.Cost{Steps: float64(max(s.budget(ourCallShare), 10*time.Millisecond))}})
	for i, ladder := range results.Ladders {
		timings[i].Ours = ladder.Rungs
	}
	return err
}

// failWhileTimed gives the verdict for a call that went wrong while it was timed. That counts as much
// as any other case, even if the failure does not come again.
func (s *session) failWhileTimed(ctx context.Context, failed *timingFailure) {
	if failed.err != nil && !errors.As(failed.err, new(*lang.Fault)) {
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
