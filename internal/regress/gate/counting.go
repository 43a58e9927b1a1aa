package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"example.com/solvebench/internal/regress/gate/work"
)

const (
	// countingSlowdown is about what atomic counters cost a tight loop.
	countingSlowdown = 5
	countingTime     = 200 * time.Microsecond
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
	noCounters leftOut = "they do not build or run with coverage counters"
)

// countWork looks for extra work in each benchmark, the quickest first.
func (e *examination) countWork(ctx context.Context) error {
	deadline := e.machine.clock() + e.options.Budget/5
	omitted := map[leftOut][]string{}
	for _, t := range slices.SortedStableFunc(slices.Values(e.trials), func(a, b *trial) int {
		return cmp.Compare(a.setup+seconds(a.operation), b.setup+seconds(b.operation))
	}) {
		e.progress("counting", t)
		err := e.countOne(ctx, t, deadline)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			reason, known := errors.AsType[leftOut](err)
			if !known {
				reason = noCounters
			}
			omitted[reason] = append(omitted[reason], t.id.Benchmark)
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(omitted)) {
		e.report.Warn("work counts left out (%s): %s", reason, someOf(omitted[reason]))
	}
	return nil
}

// countOne runs more lengths only while there is something to decide: one shows that nothing
// differs, three that a count is stable, and a fourth confirms a rise.
func (e *examination) countOne(ctx context.Context, t *trial, deadline time.Duration) error {
	// A b.N benchmark runs once more first, except for a single iteration.
	n := max(2, min(t.plan.iterations, int(countingTime.Seconds()/max(t.operation, 1e-9))))
	var runs [2][]work.Counts
	var rates [2]work.Rates
	for i, iterations := range []int{n, 2 * n, 3*n + 1, 4*n + 3} {
		if !t.canCount(iterations, deadline-e.machine.clock()) {
			return tooSlow
		}
		for _, s := range sides {
			counts, err := e.machine.count(ctx, s, t.id, iterations)
			if err != nil {
				return err
			}
			runs[s] = append(runs[s], counts)
		}
		if i == 0 {
			t.runsChangedCode = !runs[base][0].SameSource(runs[head][0])
			if runs[base][0].SameRuns(runs[head][0]) {
				return nil
			}
		}
		if i < 2 {
			continue
		}
		for _, s := range sides {
			if work.StopsTimer(runs[s]) {
				return stopsTimer
			}
			rates[s] = work.PerOperation(runs[s])
		}
		if len(risingFunctions(rates)) == 0 {
			break
		}
	}
	return e.weighWork(ctx, t, rates)
}

// canCount always allows quick runs, so that exact verdicts do not depend on the machine's load.
func (t *trial) canCount(iterations int, left time.Duration) bool {
	timed := seconds(t.operation * float64(iterations))
	quick := timed < 10*time.Millisecond && t.setup < 100*time.Millisecond
	return quick || seconds(t.operation) < slowestCounted && 2*countingSlowdown*(t.setup+timed) < left
}

func (e *examination) weighWork(ctx context.Context, t *trial, rates [2]work.Rates) error {
	if rising := risingFunctions(rates); len(rising) > 0 {
		t.extraWork, t.runsChangedCode = &extraWork{rates: rates, rising: rising}, true
		if slices.ContainsFunc(rising, isOldCode) {
			// Without a profile the counts stand in for it, so its failure is no error.
			iterations := max(1, int(profileTime.Seconds()/max(t.operation, 1e-9)))
			t.extraWork.shares, _ = e.machine.profile(ctx, t.id, iterations, rates[head])
		}
	}
	if unstable := unstableFunctions(rates); len(unstable) > 0 {
		return leftOut(fmt.Sprint("not stable in ", someOf(unstable)))
	}
	return nil
}

func someOf(names []string) string {
	const most = 3
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
