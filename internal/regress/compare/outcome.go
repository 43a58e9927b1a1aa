package compare

import (
	"fmt"
	"math"
	"slices"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
)

// Status is the result of a check. Its value is the exit status.
type Status int

const (
	Passed    Status = iota // every benchmark was checked, and has a bound
	Failed                  // a loss was confirmed
	NoVerdict               // a doubling was not ruled out, or a benchmark could not be compared
)

// Outcome returns the status of the whole, and the reason unless it passed. Under strict, a row
// passes only if a loss beyond its threshold is ruled out.
func (r *Report) Outcome(strict bool) (status Status, reason string) {
	loose := r.rowsWhere(r.isLoose)
	switch open := r.unanswered(); {
	case r.count(Regressed) > 0:
		return Failed, display.Counted(r.count(Regressed), "regression")
	case open > 0:
		return NoVerdict, "no verdict on " + display.Counted(open, "benchmark") + "; the report says what to do"
	case strict && len(loose) > 0:
		return NoVerdict, display.Counted(len(loose), "inconclusive row") + ", and --strict is set"
	}
	return Passed, ""
}

// isLoose reports whether a row leaves a loss beyond its threshold open.
func (r *Report) isLoose(row Row) bool {
	return row.Verdict == Inconclusive && !row.Accepted && (row.RulesOut == nil || float64(*row.RulesOut) > r.thresholdOf(row))
}

func (r *Report) thresholdOf(row Row) float64 {
	if row.Threshold != nil {
		return *row.Threshold
	}
	return r.Threshold
}

// unanswered counts the benchmarks that keep the report from passing, though they did not regress.
func (r *Report) unanswered() int {
	ids := map[ID]bool{}
	for _, row := range r.Rows {
		if row.NoVerdict && !row.Accepted {
			ids[row.ID] = true
		}
	}
	for _, benchmark := range r.NotJudged {
		if benchmark.AcceptedBy == "" {
			ids[benchmark.ID] = true
		}
	}
	return len(ids)
}

// Verdict returns the verdict on the whole: the gravest among the rows that are not accepted.
func (r *Report) Verdict() Verdict {
	switch {
	case r.count(Regressed) > 0:
		return Regressed
	case r.count(Inconclusive)+r.unanswered() > 0:
		return Inconclusive
	case r.count(Improved) > 0:
		return Improved
	}
	return Unchanged
}

// rulesOut returns the loosest bound among the times, or among all rows if no time was measured. It
// is nil unless the report passes and has measured something.
func (r *Report) rulesOut() *Percent {
	rows := r.rowsWhere(func(row Row) bool { return row.RulesOut != nil && !row.Accepted && !row.SameCode })
	if times := slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return row.Unit != benchfile.Time }); len(times) > 0 {
		rows = times
	}
	if status, _ := r.Outcome(false); status != Passed || len(rows) == 0 {
		return nil
	}
	loosest := Percent(0)
	for _, row := range rows {
		loosest = max(loosest, *row.RulesOut)
	}
	return &loosest
}

// Headline returns the verdict on the whole, and how far the check reached.
func (r *Report) Headline() string {
	benchmarks := func(rows []Row) int { return len(grouped(rows, func(row Row) ID { return row.ID })) }
	if worse := benchmarks(r.rowsWith(Regressed)); worse > 0 {
		return display.Counted(worse, "benchmark") + " got worse."
	}
	if open := r.unanswered(); open > 0 {
		return fmt.Sprintf("No verdict: %s could not be judged.", display.Counted(open, "benchmark"))
	}
	headline := "No regression"
	if slices.ContainsFunc(r.acceptedRows(), func(row Row) bool { return row.Verdict == Regressed }) {
		headline += " beyond what was accepted"
	}
	if len(r.rowsWhere(r.isLoose)) > 0 {
		headline += " was found"
	}
	if better := benchmarks(r.rowsWith(Improved)); better > 0 {
		headline += fmt.Sprintf(", and %s got better", display.Counted(better, "benchmark"))
	}
	if bound := r.rulesOut(); bound != nil {
		headline += ". There is " + bound.AsBound()
	} else if len(r.Rows) > 0 && !slices.ContainsFunc(r.Rows, func(row Row) bool { return !row.SameCode }) {
		headline += ". Every benchmark has the same code on both sides"
	}
	hasRow := func(id ID) bool { return slices.ContainsFunc(r.Rows, func(row Row) bool { return row.ID == id }) }
	if unmeasured := slices.DeleteFunc(slices.Clone(r.Removed), hasRow); len(unmeasured) > 0 {
		headline += ". That leaves out " + display.Counted(len(unmeasured), "removed benchmark")
	}
	return headline + "."
}

// AsBound returns the words for a loss that is ruled out, such as "no loss above 3.1%".
func (p Percent) AsBound() string {
	if p <= 0 {
		return "no loss"
	}
	return "no loss above " + p.roundedUp()
}

// roundedUp formats a bound, and rounds it up so that it claims no more than was measured.
func (p Percent) roundedUp() string {
	const roundingError = 1e-9
	return fmt.Sprintf("%g%%", math.Abs(math.Ceil(float64(p)*10-roundingError)/10))
}

// Geomean is the geometric mean of the changes in time.
type Geomean struct {
	Benchmarks int      `json:"benchmarks"`
	Delta      Percent  `json:"delta_percent"`
	Interval   Interval `json:"interval_percent"`
}

// geomean returns the mean over the times that have an interval, or nil if none has. The rows share
// processes, so their errors are not independent, and the interval is the mean of their intervals.
func (r *Report) geomean() *Geomean {
	rows := r.rowsWhere(func(row Row) bool {
		return row.Unit == benchfile.Time && row.Interval != nil && row.Interval.Low > -100 && row.Interval.High.finite()
	})
	if len(rows) == 0 {
		return nil
	}
	mean := func(change func(Row) Percent) Percent {
		sum := 0.0
		for _, row := range rows {
			sum += change(row).Log()
		}
		return FromLog(sum / float64(len(rows)))
	}
	return &Geomean{len(rows), mean(func(row Row) Percent { return row.Delta }), Interval{
		mean(func(row Row) Percent { return row.Interval.Low }), mean(func(row Row) Percent { return row.Interval.High }),
	}}
}

// overview returns the lines that follow the counts: the overall figure, and why anything was measured.
func (r *Report) overview() (lines []string) {
	if g := r.geomean(); g != nil {
		lines = append(lines, fmt.Sprintf("overall time: %s, 95%% interval %s to %s (geometric mean of %s)",
			g.Delta, g.Interval.Low, g.Interval.High, display.Counted(g.Benchmarks, "benchmark")))
	}
	if r.MeasuredBecause != "" {
		lines = append(lines, "measured because "+r.MeasuredBecause)
	}
	return lines
}
