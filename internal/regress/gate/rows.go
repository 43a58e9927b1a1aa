package gate

import (
	"fmt"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate/paired"
)

// addTo writes the verdicts on a benchmark into the report.
func (e *evidence) addTo(report *compare.Report) {
	if e.calibration.Dependence == paired.IgnoresN {
		report.NotJudged = append(report.NotJudged, compare.NotJudged{
			ID: e.id, Reason: "its time does not depend on b.N: make it loop with b.Loop, or up to b.N",
		})
		return
	}
	for _, row := range e.rows() {
		report.NoteThreshold(&row, float64(e.rules.threshold(e.id, row.Unit)))
		report.Rows = append(report.Rows, row)
	}
}

// rows returns one verdict for each unit.
func (e *evidence) rows() []compare.Row {
	switch {
	case e.sameCode:
		return e.untimedRows(compare.Unchanged, "")
	case len(e.samples[screening]) == 0:
		return e.untimedRows(compare.Inconclusive, e.tooFewPairs())[:1]
	}
	var rows []compare.Row
	timing := compare.Row{Verdict: compare.Inconclusive}
	for _, unit := range e.units() {
		rows = append(rows, e.row(unit))
		if unit == benchfile.Time {
			timing = rows[len(rows)-1]
		}
	}
	if e.extraWork != nil {
		rows = append(rows, e.extraWork.row(e.id, timing, e.rules.threshold(e.id, benchfile.Time)))
	}
	for i, row := range rows {
		if rows[i].OwnChanges = e.ownChanges; len(e.ownChanges) > 0 && (row.Verdict == compare.Regressed || row.Verdict == compare.Improved) {
			rows[i].Verdict = compare.Inconclusive
			rows[i].Note = "the two sides do different work; to judge the code, merge the change to the benchmark first"
		}
	}
	return rows
}

// untimedRows show the figures of the run that discovered the benchmark.
func (e *evidence) untimedRows(verdict compare.Verdict, note string) []compare.Row {
	bare := compare.Row{ID: e.id, Unit: benchfile.Time, Verdict: verdict, Note: note, SameCode: e.sameCode, OwnChanges: e.ownChanges}
	var rows []compare.Row
	for _, unit := range e.units() {
		row := bare
		row.Unit, row.OldSamples, row.NewSamples = unit, 1, 1
		row.Old, row.New = e.first[base].Values()[unit], e.first[head].Values()[unit]
		if e.sameCode {
			row.Old = row.New
		}
		row.Delta = compare.Change(row.Old, row.New)
		rows = append(rows, row)
	}
	return rows
}

func (e *evidence) row(unit string) compare.Row {
	judged := unit
	if e.followsTime(unit) {
		judged = benchfile.Time
	}
	found, at := e.finding(judged)
	shown := e.stageToShow(judged, found, at)
	s := e.series(judged, shown)
	row := s.row(e.id)
	row.Verdict, row.Note = e.verdict(found, at, s)
	if unit != judged {
		return asThroughput(row, float64(e.first[head].Processed))
	}
	return row
}

// asThroughput turns the row of a time into that of so many bytes in that time.
func asThroughput(row compare.Row, bytes float64) compare.Row {
	invert := func(change compare.Percent) compare.Percent { return 100 * (100/(100+change) - 1) }
	row.Unit, row.Old, row.New, row.Delta = benchfile.Throughput, bytes/row.Old, bytes/row.New, invert(row.Delta)
	if row.Interval != nil {
		row.Interval = &compare.Interval{Low: invert(row.Interval.High), High: invert(row.Interval.Low)}
	}
	return row
}

// stageToShow prefers later samples, as those that raised a suspicion were picked for being extreme.
// But a last check that the budget cut short does not hide a confirmation that it agrees with.
func (e *evidence) stageToShow(unit string, found finding, last stage) stage {
	if found == unclear && last == fastest && e.series(unit, shuffled).pastThreshold() && e.series(unit, fastest).mayBeLoss() &&
		!e.series(unit, fastest).pastThreshold() {
		return shuffled
	}
	for _, at := range []stage{last, e.suspects[unit].confirmIn} {
		if e.series(unit, at).enough() {
			return at
		}
	}
	return screening
}

// verdict words what a stage found. s is the series that the row shows.
func (e *evidence) verdict(found finding, at stage, s series) (compare.Verdict, string) {
	first := e.series(s.unit.Name, screening)
	switch {
	case found == changed && (at != screening || s.exact()):
		return s.unit.Judge(s.Estimate())
	case found == same && at == doubled && s.Estimate() != 0 && e.isPaidOnce(s.unit.Name):
		return compare.Unchanged, "the difference is paid once, not in each operation"
	case s.pastThreshold():
		return compare.Regressed, "its whole interval is past the threshold, though the budget ended before that was confirmed"
	case e.calibration.Dependence == paired.MostlyFixed && s.unit.Name == benchfile.Time:
		return compare.Inconclusive, "most of its time does not depend on b.N: call b.ResetTimer after its setup, or raise --budget"
	case at == screening && s.ofDuets && s.rulesOutLoss() && e.pairSeries(s.unit.Name, screening).Estimate() > max(roughLoss, s.threshold):
		return compare.Inconclusive, "no slower on one core, but it looks slower on all of them: raise --budget, or narrow --bench"
	case found == same && at >= shuffled && first.pastThreshold():
		return compare.Unchanged, fmt.Sprintf("%s as first linked, which comes from where the code lies in memory", first.Estimate())
	case found == same && s.countable() && !s.exact():
		return compare.Unchanged, "not stable, so judged against the threshold"
	case found == same:
		return compare.Unchanged, ""
	case s.rulesOutLoss():
		return compare.Unchanged, "no worse, and perhaps better"
	case s.pairs >= mostPairs:
		return compare.Inconclusive, "too noisy or too near the threshold: use a quieter machine, or raise --threshold"
	case at != screening && s.beyond(s.Estimate()):
		return compare.Inconclusive, "suspected but not confirmed: raise --budget, or narrow --bench"
	}
	return compare.Inconclusive, e.tooFewPairs()
}

func (e *evidence) tooFewPairs() string {
	if e.pairCost < time.Second {
		return "too few or too noisy samples: raise --budget, or narrow --bench"
	}
	return "too slow for enough samples: raise --budget, or leave it out with --skip"
}

func (s series) row(id compare.ID) compare.Row {
	row := compare.Row{ID: id, Unit: s.unit.Name, OldSamples: s.Len(), NewSamples: s.Len()}
	row.Old, row.New = s.unit.Centre(s.Base), s.unit.Centre(s.Head)
	row.Delta = compare.Change(row.Old, row.New)
	if s.enough() && !s.Constant() {
		interval := s.Interval(reportAlpha)
		row.Delta, row.Interval = s.Estimate(), &interval
	}
	return row
}
