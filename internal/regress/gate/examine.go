package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
)

// examination spends the budget on the benchmarks that both sides have.
type examination struct {
	machine machine
	options Options
	report  *compare.Report
	trials  []*trial
}

// defaultBudget gives five microbenchmarks a verdict in half a minute, and a large suite in five.
func defaultBudget(benchmarks int) time.Duration {
	return min(max(20*time.Second, time.Duration(benchmarks)*3*time.Second), 4*time.Minute)
}

// examine adds the rows to report, and returns the trials behind them.
func examine(ctx context.Context, m machine, ids []compare.ID, options Options, report *compare.Report) ([]*trial, error) {
	options.Budget = cmp.Or(options.Budget, defaultBudget(len(ids)))
	e := &examination{machine: m, options: options, report: report}
	for _, id := range ids {
		t := &trial{id: id, rules: rules{compare.Percent(options.Threshold), m.units(), len(ids)}}
		e.trials = append(e.trials, t)
		e.progress("calibrating", t)
		if err := e.survive(t, e.calibrate(ctx, t)); err != nil {
			return nil, err
		}
	}
	if err := e.countWork(ctx); err != nil {
		return nil, err
	}
	if err := e.timePairs(ctx); err != nil {
		return nil, err
	}
	if len(e.trials) == 0 {
		return nil, errors.New("nothing to compare: " + report.Warnings[len(report.Warnings)-1])
	}
	for _, t := range e.trials {
		report.Rows = append(report.Rows, t.rows()...)
	}
	return e.trials, nil
}

// timePairs screens every benchmark, and then follows up the changes that screening suggests.
// However small the budget, exact evidence gets the few pairs that it needs.
func (e *examination) timePairs(ctx context.Context) error {
	reserve := min(e.options.Budget*2/5, 40*time.Second)
	screeningEnds := e.options.Budget - reserve
	for _, next := range []func(*trial) stage{
		func(t *trial) stage { return onlyIf(len(t.pairs[screening]) < exactPairs, screening) },
		func(t *trial) stage { return onlyIf(e.machine.clock() < screeningEnds, t.next()) },
	} {
		if err := e.takeTurns(ctx, "timing", next); err != nil {
			return err
		}
	}
	for _, t := range e.trials {
		t.endScreening()
	}
	// With nothing to confirm, the reserve goes to the times that noise has kept from showing anything.
	if !slices.ContainsFunc(e.trials, func(t *trial) bool { return len(t.suspects) > 0 }) {
		for _, t := range e.trials {
			if t.rules.mayHideSlowdown(t.series(benchfile.Time, screening)) {
				t.suspects = []string{benchfile.Time}
			}
		}
	}
	// Where the first stages overran, the reserve is still due: without it nothing could fail.
	deadline := max(e.options.Budget, e.machine.clock()+reserve)
	return e.takeTurns(ctx, "confirming", func(t *trial) stage {
		next := t.next()
		over := e.machine.clock() - deadline
		return onlyIf(over < 0 || e.mayOverrun(t, next, over < reserve/2), next)
	})
}

func onlyIf(allowed bool, next stage) stage {
	if allowed {
		return next
	}
	return finished
}

// mayOverrun also lets a confirmed change finish its last check, unless the gate fails anyway.
func (e *examination) mayOverrun(t *trial, next stage, slightly bool) bool {
	if next == confirming {
		return len(t.pairs[confirming]) < leastPairs && slices.ContainsFunc(t.suspects, func(unit string) bool {
			return t.series(unit, screening).exact()
		})
	}
	return next != finished && slightly && !slices.ContainsFunc(e.trials, (*trial).hasRegression)
}

// takeTurns runs pairs until every trial is finished. The one that has had least time goes next,
// so a slow benchmark cannot starve the others.
func (e *examination) takeTurns(ctx context.Context, doing string, next func(*trial) stage) error {
	waiting := slices.Clone(e.trials)
	for len(waiting) > 0 {
		t := slices.MinFunc(waiting, func(a, b *trial) int { return cmp.Compare(a.turn, b.turn) })
		at := next(t)
		if at == finished || !slices.Contains(e.trials, t) {
			waiting = without(waiting, t)
			continue
		}
		e.progress(doing, t)
		if err := e.survive(t, t.runPair(ctx, e.machine, at)); err != nil {
			return err
		}
	}
	return nil
}

// survive drops a benchmark that fails in the base; every other error ends the run.
func (e *examination) survive(t *trial, err error) error {
	failed, ok := errors.AsType[*benchmarkError](err)
	if !ok || failed.side != base || errors.Is(failed.err, context.Canceled) {
		return err
	}
	reason, _, _ := strings.Cut(failed.err.Error(), "\n")
	e.report.Warn("%s %s in the base, so it is not compared", t.id.Qualified(), reason)
	e.trials = without(e.trials, t)
	return nil
}

func without(trials []*trial, t *trial) []*trial {
	return slices.DeleteFunc(slices.Clone(trials), func(other *trial) bool { return other == t })
}

func (e *examination) progress(doing string, t *trial) {
	if e.options.Progress != nil {
		e.options.Progress(int(e.machine.clock().Milliseconds()), int(e.options.Budget.Milliseconds()),
			fmt.Sprint("of the budget, ", doing, " ", strings.TrimPrefix(t.id.Benchmark, "Benchmark")))
	}
}
