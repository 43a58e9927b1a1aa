package main

import (
	"fmt"
	"strings"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
	"example.com/solvebench/internal/regress/verdict"
)

// against returns the gate's verdict on the working tree against a base that is so many times as fast.
func (r row) against(speedup, threshold float64) verdict.Change {
	var target []float64
	for _, seconds := range r.seconds[verdict.Base] {
		target = append(target, seconds/speedup)
	}
	return verdict.Times(target, r.seconds[verdict.Head], threshold)
}

// judge returns the row's verdict in words, and its exit status. As in the gate, a pass needs the
// 95% interval to rule out a loss, and a failure needs the stricter test that confirms one.
func (r row) judge() (string, compare.Status) {
	change := r.against(1, config.DefaultThreshold)
	switch {
	case change.Interval == nil:
		return fmt.Sprintf("no verdict: an interval needs %d rounds", slowRounds), compare.NoVerdict
	case r.must > 0:
		return r.judgeGoal()
	case change.Verdict == compare.Regressed:
		return "SLOWER", compare.Failed
	case change.Verdict == compare.Improved:
		return "faster", compare.Passed
	case change.Interval.High >= compare.Doubling || change.Interval.Low > config.DefaultThreshold:
		return "no verdict: raise -rounds", compare.NoVerdict
	}
	return max(0, change.Interval.High).AsBound(), compare.Passed
}

func (r row) judgeGoal() (string, compare.Status) {
	must := r.against(r.must, 0)
	switch {
	case r.against(r.aim, 0).Interval.High <= 0:
		return "aim met", compare.Passed
	case must.Interval.High <= 0:
		return "met", compare.Passed
	case must.Verdict == compare.Regressed:
		return "MISSED", compare.Failed
	case must.Interval.Low > 0:
		return "short, but not confirmed: raise -rounds", compare.NoVerdict
	}
	return "no verdict: raise -rounds", compare.NoVerdict
}

// cells returns the row's line of the table.
func (r row) cells() []string {
	speedup := func(change compare.Percent) string { return display.Ratio(100 / float64(100+change)) }
	goal := func(ratio float64) string {
		if ratio == 0 {
			return ""
		}
		return fmt.Sprintf("%g×", ratio)
	}
	change, interval := r.against(1, config.DefaultThreshold), "none"
	if change.Interval != nil {
		interval = speedup(change.Interval.High) + " to " + speedup(change.Interval.Low)
	}
	words, _ := r.judge()
	return []string{
		r.name, display.Seconds(benchfile.Median(r.seconds[verdict.Base])), display.Seconds(benchfile.Median(r.seconds[verdict.Head])),
		speedup(change.Delta), interval, fmt.Sprint(r.rounds), goal(r.must), goal(r.aim), words,
	}
}

// format returns the table with its notes.
func format(rows []row, base string) string {
	table := display.NewTable("work", base, "working tree", "speed-up", "95% interval", "rounds", "must", "aim", "verdict").
		AlignRight(1, 2, 3, 4, 5, 6, 7)
	var notes strings.Builder
	for _, r := range rows {
		table.Add(r.cells()...)
		if before, after := r.extents[verdict.Base], r.extents[verdict.Head]; before != after {
			fmt.Fprintf(&notes, "%s: %s in %s, and %s in the working tree.\n", r.name, before, base, after)
		}
	}
	return table.Text("") + "Times are medians. The speed-up is the trimmed mean of the ratios within pairs.\n" + notes.String()
}

// conclude returns an error unless every row passes.
func conclude(rows []row) error {
	names := map[compare.Status][]string{}
	for _, r := range rows {
		_, status := r.judge()
		names[status] = append(names[status], r.name)
	}
	if failed := names[compare.Failed]; failed != nil {
		return fmt.Errorf("%w: too slow: %s", errCheckFailed, strings.Join(failed, "; "))
	}
	if open := names[compare.NoVerdict]; open != nil {
		return fmt.Errorf("no verdict on: %s", strings.Join(open, "; "))
	}
	return nil
}
