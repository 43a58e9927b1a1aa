package gate

import (
	"fmt"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
)

func (t *trial) rows() []compare.Row {
	var rows []compare.Row
	var timing compare.Row
	for _, unit := range t.units() {
		rows = append(rows, t.row(unit))
		if unit == benchfile.Time {
			timing = rows[len(rows)-1]
		}
	}
	if t.extraWork != nil {
		rows = append(rows, t.extraWork.row(t.id, timing, t.rules.threshold))
	}
	return rows
}

func (t *trial) row(unit string) compare.Row {
	found, at := t.finding(unit)
	s := t.latestSeries(unit, at)
	row := s.row(t.id)
	switch {
	case found == changed:
		row.Verdict, row.Note = s.unit.Judge(row.Delta)
	case found == same && at == relocated:
		row.Verdict, row.Note = compare.Unchanged, fmt.Sprintf(
			"%s as first linked, which comes from where the code lies in memory", t.series(unit, confirming).estimate())
	case found == same:
		row.Verdict = compare.Unchanged
	case len(t.pairs[at]) == mostPairs:
		row.Verdict, row.Note = compare.Inconclusive, "too noisy or too near the threshold: raise --benchtime or --threshold"
	case at == screening, -t.rules.threshold <= row.Delta && row.Delta <= t.rules.threshold:
		row.Verdict, row.Note = compare.Inconclusive, "too few or too noisy samples: raise --budget, or narrow --bench"
	default:
		row.Verdict, row.Note = compare.Inconclusive, "suspected but not confirmed: raise --budget, or narrow --bench"
	}
	if s.countable() && !s.exact() && row.Note == "" {
		row.Note = "not stable, so judged against the threshold"
	}
	return row
}

// latestSeries prefers later stages, as the samples that raised a suspicion were picked for being
// extreme.
func (t *trial) latestSeries(unit string, last stage) series {
	for _, at := range []stage{relocated, confirming} {
		if s := t.series(unit, at); at <= last && (s.exact() || len(s.base) >= leastPairs) {
			return s
		}
	}
	return t.series(unit, screening)
}

// hasRegression tells whether the trial so far would fail the gate.
func (t *trial) hasRegression() bool {
	for _, row := range t.rows() {
		if row.Verdict == compare.Regressed {
			return true
		}
	}
	return false
}
