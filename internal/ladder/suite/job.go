package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/solvebench/bench"
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/ladder/verification"
	"example.com/solvebench/verify"
)

const (
	// defaultCount is the least number of samples from which benchstat gives an interval.
	defaultCount = 6
	// Samples of this length keep the main games under a minute, and still include the collector.
	defaultBenchtime = 20 * time.Millisecond
)

// Job is one run of `ladder [GAME...]`. A Budget, Count or Benchtime of zero takes the default.
type Job struct {
	*Plan
	Seed              int64
	Budget, Benchtime time.Duration
	Count             int
	Progress          func(done, total int, doing string)

	Dir         string // for the page, the samples and the details, or ""
	SamplesFile string // another place for the samples, or ""
	CountsFile  string // from which Recorded was read, or "" if it is built in
}

// WrongSolversError holds the text of each failure that kept solvers from being timed.
type WrongSolversError []string

func (e WrongSolversError) Error() string {
	return display.Counted(len(e), "failure") + "; a wrong solver is not timed"
}

// Run verifies the solvers and, if they pass, times them. A wrong solver is no error, but a verdict.
func (j *Job) Run(ctx context.Context) (*Result, error) {
	start := time.Now()
	checks, err := j.verify(ctx, j.Budget/2)
	if err != nil {
		return nil, err
	}
	r := &Result{job: j, checks: checks}
	if r.Failures = failureTexts(checks); r.Failures == nil {
		r.Unjudged = checks.RequireJudged()
	}
	if r.Failures == nil && r.Unjudged == nil {
		if r.Measurement, err = j.time(ctx, j.Budget-time.Since(start), true); err != nil {
			return nil, err
		}
	}
	return r, r.conclude()
}

// verify checks the solvers that will be timed. If a limit is given that the standard checks would
// exceed, it makes only the quick ones.
func (j *Job) verify(ctx context.Context, limit time.Duration) (checks verification.Checks, err error) {
	const standardCheck = 2 * time.Second // about the most that they take for one solver
	for _, game := range j.Games {
		solvers := game.Solvers
		if len(j.Solvers) > 0 {
			solvers = slices.DeleteFunc(slices.Concat(game.Solvers, game.Faults), func(solver impl.Solver) bool { return !j.names(solver) })
		}
		checks = append(checks, verification.Of(game, solvers, verify.Options{Seed: j.Seed})...)
	}
	if limit > 0 && limit < time.Duration(len(checks))*standardCheck {
		for i := range checks {
			checks[i].Options.Effort = verify.Quick
		}
	}
	return checks, checks.Run(ctx, func(done, total int, doing string) { j.Progress(done, total, "verifying "+doing) })
}

// failureTexts words each failure of the checks as verify does.
func failureTexts(checks verification.Checks) (texts []string) {
	for _, failure := range checks.Failures() {
		texts = append(texts, failure.Error())
	}
	return texts
}

// time takes the samples. With a budget, it shares the time that is left among them, and lowers the
// limit of a call, since a sample is at least one call.
func (j *Job) time(ctx context.Context, left time.Duration, verified bool) (Measurement, error) {
	const (
		shortest, longest = time.Millisecond, time.Second
		// Checking, calibrating and warming up take about as long as this many samples.
		overhead = 3
		// Estimates are cautious and most calls are far below the limit, so it can be this many samples long.
		limitFactor = 10
	)
	options := bench.Options{
		Count: cmp.Or(j.Count, defaultCount), Time: cmp.Or(j.Benchtime, defaultBenchtime), Verified: verified,
		Progress: func(done, total int, doing string) { j.Progress(done, total, "timing "+doing) },
	}
	if j.Budget == 0 {
		return j.Measure(ctx, options)
	}
	rungs := 0
	for _, w := range j.Workloads {
		rungs += cmp.Or(len(w.Only), len(w.Game.Solvers))
	}
	each := min(max(left/time.Duration(rungs*(options.Count+overhead)), shortest), longest)
	if options.Time = cmp.Or(j.Benchtime, each); !j.TimeGiven {
		j.Limits.Time, j.TimeGiven = min(j.Limits.Time, limitFactor*each), true
	}
	m, err := j.Measure(ctx, options)
	if errors.Is(err, errAllLeftOut) {
		err = fmt.Errorf("%w, or --budget", err)
	}
	return m, err
}
