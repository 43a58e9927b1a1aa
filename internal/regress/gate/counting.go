package gate

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/gotest/work"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate/paired"
)

const (
	// countingPart of the budget may go to counting.
	countingPart = 5
	// After explainingTime, counts that can only explain a loss wait until timing has found one.
	explainingTime = 2 * time.Second
	// countingSlowdown is about what atomic counters cost a tight loop.
	countingSlowdown = 5
	countingTime     = 200 * time.Microsecond
	quickCount       = 500 * time.Millisecond
	profileTime      = 400 * time.Millisecond
	// An operation that takes longer could wrap a 32-bit counter unseen.
	slowestCounted = time.Second
)

// leftOut is the reason why some of a benchmark's counts are not used.
type leftOut string

func (l leftOut) Error() string { return string(l) }

const (
	tooSlow    leftOut = "too slow to count within --budget"
	stopsTimer leftOut = "they stop the timer"
	unstable   leftOut = "some differ from run to run"
	noCounters leftOut = "they do not build or run with coverage counters"
)

// counting is the state of the search for extra work.
type counting struct {
	spent   time.Duration
	omitted map[leftOut][]string
}

func (c counting) warn(report *compare.Report) {
	for _, reason := range slices.Sorted(maps.Keys(c.omitted)) {
		report.Warn("work counts left out (%s): %s", reason, display.SomeOf(c.omitted[reason]))
	}
}

// countWork looks for extra work in the benchmarks that have just been calibrated, the quickest first.
func (x *examination) countWork(ctx context.Context) error {
	start := x.machine.clock()
	hurryFrom := start + explainingTime - x.counting.spent
	defer func() {
		spent := x.machine.clock() - start
		if x.counting.spent += spent; start+spent > x.budget.end() {
			x.budget.exactUntil += spent // other exact evidence is still to be confirmed
		}
	}()
	deadline := start + min(x.budget.length/countingPart-x.counting.spent, x.left())
	deadline = max(deadline, x.budget.exactUntil)
	for _, e := range slices.SortedStableFunc(slices.Values(x.benchmarks), func(a, b *evidence) int {
		return cmp.Compare(a.countingCost(2), b.countingCost(2))
	}) {
		if x.options.NoCounts || !e.wantsCounting() {
			continue
		}
		e.counted, e.countsAwaitLoss = true, false
		x.progress("counting", e)
		err := x.countOne(ctx, e, deadline, !e.confirmedLoss && x.machine.clock() > hurryFrom)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			reason, _ := errors.AsType[leftOut](err)
			reason = cmp.Or(reason, noCounters)
			x.counting.omitted[reason] = append(x.counting.omitted[reason], e.id.Benchmark)
		}
	}
	return nil
}

func (e *evidence) wantsCounting() bool {
	if e.counted {
		return e.countsAwaitLoss && e.confirmedLoss
	}
	return e.calibration.Iterations > 0 && e.calibration.Dependence != paired.IgnoresN
}

// countOne runs more lengths only while there is something to decide: one shows that nothing
// differs, three that a count is stable, and a fourth confirms a rise.
func (x *examination) countOne(ctx context.Context, e *evidence, deadline time.Duration, hurried bool) error {
	n := max(2, min(e.calibration.Iterations, int(countingTime/max(1, e.calibration.Operation))))
	var runs [2][]work.Counts
	var rates [2]work.Rates
	for i, iterations := range []int{n, 2 * n, 3*n + 1, 4*n + 3} {
		// Quick runs are slow only on a busy machine, where counts are the best evidence there is.
		if e.countingCost(iterations) < quickCount && (i > 0 || !x.budget.fixed) {
			deadline = max(deadline, x.budget.exactEnd())
		}
		if e.calibration.Operation >= slowestCounted || x.machine.clock()+e.countingCost(iterations) > deadline {
			return tooSlow
		}
		counts, err := x.machine.count(ctx, e.id, iterations)
		if err != nil || i == 0 && counts[base].SameRuns(counts[head]) {
			return err
		}
		if i == 0 && hurried && counts[base].SameRunsOutsideEdits(counts[head]) {
			e.countsAwaitLoss = true
			return nil
		}
		runs[base], runs[head] = append(runs[base], counts[base]), append(runs[head], counts[head])
		if work.StopsTimer(runs[base]) || work.StopsTimer(runs[head]) {
			return stopsTimer
		}
		if i < 2 {
			continue
		}
		if rates = [2]work.Rates{work.PerOperation(runs[base]), work.PerOperation(runs[head])}; len(risingFunctions(rates)) == 0 {
			break
		}
	}
	return x.weighWork(ctx, e, rates)
}

// countingCost estimates the time of a process on each side, side by side. Each pays all the setup again.
func (e *evidence) countingCost(iterations int) time.Duration {
	setup := e.setup + e.first[head].Elapsed - e.first[head].Timed
	return setup + countingSlowdown*e.calibration.Operation*time.Duration(iterations)
}

func (x *examination) weighWork(ctx context.Context, e *evidence, rates [2]work.Rates) error {
	if rising := risingFunctions(rates); len(rising) > 0 {
		e.extraWork = &extraWork{rates: rates, rising: rising}
		if slices.ContainsFunc(rising, isOldCode) {
			// Without a profile the counts stand in for it, so its failure is no error.
			iterations := max(1, int(profileTime/max(1, e.calibration.Operation)))
			e.extraWork.shares, _ = x.machine.profile(ctx, e.id, iterations, rates[head])
		}
	}
	for _, functions := range rates {
		for _, rate := range functions {
			if !rate.Stable {
				return unstable
			}
		}
	}
	return nil
}
