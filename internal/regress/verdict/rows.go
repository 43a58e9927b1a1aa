package verdict

import (
	"strings"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/regress/compare"
)

// Judge returns a row for each unit, and the actions that would help to settle the open ones.
// Each row has its unit's threshold.
func (e *Evidence) Judge() (rows []compare.Row, needs []Need) {
	var timing *compare.Row
	for _, unit := range e.Units {
		t := e.test(unit)
		d := t.decide()
		row := t.row(d)
		rows = append(rows, row)
		if d.next != Done {
			needs = append(needs, Need{d.next, unit.Name, d.suspected || row.NoVerdict})
		}
		if t.isTime() {
			if timing = &row; e.Processed > 0 && row.NewSamples > 0 {
				rows = append(rows, asThroughput(row, float64(e.Processed)))
			}
		}
	}
	if e.Work != nil && timing != nil {
		rows = append(rows, e.Work.row(*timing, compare.Percent(*timing.Threshold)))
	}
	for i := range rows {
		if rows[i].OwnChanges = e.OwnChanges; e.Unlike {
			rows[i].Verdict, rows[i].Unlike, rows[i].NoVerdict, rows[i].RulesOut = compare.Inconclusive, true, true, nil
			rows[i].Note = "each side ran its own version of the benchmark, as neither builds against the other's code: " +
				"look at the figures, and pass it with --accept"
		}
	}
	return rows, needs
}

func (t test) row(d decision) compare.Row {
	s, unit := d.shown, t.unit.Unit
	row := compare.Row{
		ID: t.ID, Unit: unit.Name, Verdict: d.verdict, Note: d.note, NoVerdict: d.noVerdict,
		OldSamples: len(s.base), NewSamples: len(s.head), Threshold: new(float64(t.unit.Threshold)),
	}
	if s.len() == 0 {
		return row
	}
	row.Old, row.New, row.Delta = unit.Centre(s.base), unit.Centre(s.head), s.estimate()
	if t.isTime() { // so that the figures agree with the change, which comes from within the pairs
		row.New = row.Old * (1 + float64(row.Delta)/100)
	}
	if s.constant() {
		row.Delta = compare.Change(row.Old, row.New)
	} else if enough(s) {
		row.Interval = new(s.interval(reportAlpha))
	}
	if s.constant() || enough(s) {
		row.Bound(unit, t.threshold)
	}
	notes := []string{d.note}
	if row.Verdict == compare.Unchanged && row.Delta.Size() > float64(t.unit.Threshold) {
		notes = append(notes, "within the floor of "+display.Seconds(t.Floor))
	}
	if t.isTime() && t.IgnoresN {
		notes = append(notes, "its time does not depend on b.N, so one call counts as an operation")
	}
	row.Note = strings.TrimPrefix(strings.Join(notes, "; "), "; ")
	return row
}

// asThroughput turns the row of a time into that of so many bytes in that time.
func asThroughput(row compare.Row, bytes float64) compare.Row {
	invert := func(change compare.Percent) compare.Percent { return 100 * (100/(100+change) - 1) }
	row.Unit, row.Old, row.New, row.Delta = benchfile.Throughput, bytes/row.Old, bytes/row.New, invert(row.Delta)
	if row.Interval != nil {
		row.Interval = &compare.Interval{Low: invert(row.Interval.High), High: invert(row.Interval.Low)}
	}
	if row.RulesOut != nil {
		row.RulesOut = new(max(0, -invert(*row.RulesOut)))
	}
	return row
}
