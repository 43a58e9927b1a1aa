package main

import (
	"fmt"
	"math"
	"strings"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/regress/compare"
)

// verdicts has a line for each benchmark. Each is "right", since a wrong result is never timed. It
// shows only the edited time: the verdict comes from pairs, and two medians can seem to contradict it.
func verdicts(report *compare.Report, paired bool) string {
	rows := display.NewTable("solver", "input", "time", "verdict").AlignRight(2)
	add := func(id compare.ID, time, verdict string) {
		name, _ := benchfile.ParseSolverName(strings.TrimPrefix(id.Benchmark, "Benchmark"))
		rows.Add(name.Solver, name.Input, time, "right; "+verdict)
	}
	for _, row := range report.Rows {
		if row.Unit != benchfile.Time {
			continue
		}
		verdict := change(row) + statesChange(report, row.ID)
		if !paired {
			verdict += "; unpaired"
		}
		add(row.ID, display.Seconds(row.New), verdict)
	}
	for _, id := range report.Added {
		add(id, "", "not in the baseline")
	}
	for _, left := range report.NotJudged {
		add(left.ID, "", "not judged: "+left.Reason)
	}
	text := rows.Text("")
	for _, warning := range report.Warnings {
		text += display.Hang("warning: ", "  ", warning)
	}
	if paired && strings.Contains(text, " to tell") {
		text += "A larger BUDGET or a quieter machine gives narrower intervals.\n"
	}
	if !paired {
		text += display.Wrap("", "Unpaired: this baseline has no binary, so its times are from an earlier run, and a change may be "+
			"only the machine's drift. Save a new one with make baseline.")
	}
	return text
}

// change puts a row's time into words. A percentage is one of the baseline's time.
func change(row compare.Row) string {
	// Past these, a factor reads better than a percentage, and an interval says too little.
	const halved, doubled, useless = -50, 100, 25
	if row.Interval == nil {
		return "too few samples to tell"
	}
	delta, low, high := float64(row.Delta), float64(row.Interval.Low), float64(row.Interval.High)
	factor := func(percent float64) float64 { return 1 + percent/100 }
	switch widest := math.Ceil(max(-low, high, threshold)); {
	case row.Verdict == compare.Improved && delta <= halved:
		return fmt.Sprintf("%s faster (%s to %s)", display.Ratio(1/factor(delta)), display.Ratio(1/factor(high)), display.Ratio(1/factor(low)))
	case row.Verdict == compare.Improved:
		return fmt.Sprintf("%.0f%% faster (%.0f to %.0f%%)", -delta, -high, -low)
	case row.Verdict == compare.Regressed && delta >= doubled:
		return fmt.Sprintf("%s slower (%s to %s)", display.Ratio(factor(delta)), display.Ratio(factor(low)), display.Ratio(factor(high)))
	case row.Verdict == compare.Regressed:
		return fmt.Sprintf("%.0f%% slower (%.0f to %.0f%%)", delta, low, high)
	case widest > threshold && (low > 0 || high < 0), widest > useless:
		return fmt.Sprintf("too noisy to tell (%+.0f to %+.0f%% in time)", low, high)
	default:
		return fmt.Sprintf("no change beyond %.0f%%", widest)
	}
}

func statesChange(report *compare.Report, id compare.ID) string {
	for _, row := range report.Rows {
		if row.ID == id && row.Unit == benchfile.States && row.Old != row.New {
			return fmt.Sprintf("; states %s → %s", display.Count(int64(row.Old)), display.Count(int64(row.New)))
		}
	}
	return ""
}
