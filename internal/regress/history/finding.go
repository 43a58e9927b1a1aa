package history

import (
	"cmp"
	"math"
	"slices"

	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
)

// Kind says how a change came about.
type Kind string

const (
	Step  Kind = "step"  // in one commit
	Creep Kind = "creep" // over several, none of which was past the threshold alone
)

// Status says whether a slowdown still calls for action.
type Status string

const (
	Open     Status = "open"
	Accepted Status = "accepted"
	Undone   Status = "undone"  // by a later commit
	Removed  Status = "removed" // with its benchmark
)

// Finding is a change past the threshold, for the worse or for the better.
type Finding struct {
	Kind Kind `json:"kind"`
	compare.ID
	Unit       string            `json:"unit"`
	Verdict    compare.Verdict   `json:"verdict"`
	Status     Status            `json:"status,omitempty"` // of a regression
	AcceptedBy string            `json:"accepted_by,omitempty"`
	Commit     string            `json:"commit"` // at which the change was complete
	Subject    string            `json:"subject"`
	Since      string            `json:"since"` // the last commit that still had the old level
	Delta      compare.Percent   `json:"delta_percent"`
	Interval   *compare.Interval `json:"interval_percent,omitempty"`
	Fails      bool              `json:"fails"`

	commit, since int
	reference     int         // the commit that Delta was measured against
	row           compare.Row // that showed it, if one did
	figures       string      // of a count, before and after
}

// chainedErrors is how many standard errors past the threshold a product of ratios must lie.
// No new samples confirm it, so it has to reach the 99.9% level.
const chainedErrors = 3.3

func (t *timeline) threshold(id compare.ID, unit string) float64 {
	return t.settings.ThresholdFor(id.Package, id.Benchmark, unit)
}

// isChange reports whether a row shows a confirmed change past the threshold. The gate fails any rise
// in an exact count, but here the threshold holds for those too, and smaller rises add up to creep.
func (t *timeline) isChange(row compare.Row) bool {
	return (row.Verdict == compare.Regressed || row.Verdict == compare.Improved) && row.Delta.Size() > t.threshold(row.ID, row.Unit)
}

// lacksSamples reports whether a row has too few samples for a figure: none, or for a time too few for an interval.
func lacksSamples(row compare.Row) bool {
	return row.IsUntimed() || row.Verdict == compare.Inconclusive && row.Interval == nil && compare.DependsOnMachine(row.Unit)
}

// doubling is the loss, in percent, that a run must rule out to give a verdict.
const doubling = float64(compare.Doubling)

// possibleLoss returns the largest loss, in percent, that a row neither confirms nor rules out. It is
// 0 if that is within the threshold, and infinite if the row was not timed.
func (t *timeline) possibleLoss(row compare.Row) float64 {
	onRise, _ := compare.DescribeUnit(row.Unit, nil).Under(t.settings).Judge(compare.Doubling)
	interval := cmp.Or(row.Interval, &compare.Interval{Low: row.Delta, High: row.Delta})
	var loss float64
	switch {
	case t.isChange(row), row.Verdict == compare.Unchanged:
	case onRise == compare.Inconclusive: // without a direction, no samples would settle it
	case lacksSamples(row):
		loss = math.Inf(1)
	case onRise == compare.Regressed:
		loss = float64(interval.High)
	default:
		loss = float64(compare.FromLog(-max(interval.Low, -100).Log()))
	}
	if loss <= t.threshold(row.ID, row.Unit) {
		return 0
	}
	return loss
}

// isUnsettled reports whether a row leaves a change open: a doubling is not ruled out, or it is past
// the threshold but was not confirmed.
func (t *timeline) isUnsettled(row compare.Row) bool {
	verdict, _ := compare.DescribeUnit(row.Unit, nil).Under(t.settings).Judge(row.Delta)
	unconfirmed := row.Verdict == compare.Inconclusive && verdict != compare.Inconclusive && row.Delta.Size() > t.threshold(row.ID, row.Unit)
	return unconfirmed || t.possibleLoss(row) >= doubling
}

// detect records the steps and creep at the commit at index. source is the reading that gave the
// levels. If the previous level was unsettled, a change since the anchor is preferred to a step.
func (t *timeline) detect(b *benchmark, index int, previous, source *reading, wasUnsettled bool) {
	for _, s := range b.series {
		shown := func(kind Kind, r *reading) *Finding {
			i := slices.IndexFunc(r.rows, func(row compare.Row) bool { return row.Unit == s.unit })
			// A ratio that reaches back past the last finding would show that one again.
			if i < 0 || r.against < s.creepStart || !t.isChange(r.rows[i]) {
				return nil
			}
			row := r.rows[i]
			return &Finding{Kind: kind, Verdict: row.Verdict, Delta: row.Delta, Interval: row.Interval, reference: r.against, row: row}
		}
		finding, creep := shown(Step, previous), shown(Creep, source)
		switch {
		case finding == nil, wasUnsettled && creep != nil && source != previous:
			finding = cmp.Or(creep, t.chainedCreep(b, s, index, source.against))
		case s.relative && t.hasLevel(b, previous.against):
			// The ratio to the anchor is a second estimate of the same step, which must have one size.
			s.set(index, s.after(previous.against, finding.row))
		}
		if finding == nil {
			continue
		}
		trusted := b.lastSettled
		if !wasUnsettled && !t.agreesWithEarlierLevels(b, s, index, previous) {
			trusted = finding.reference
		}
		t.record(b, s, index, trusted, finding)
	}
}

// agreesWithEarlierLevels reports whether the step from the previous commit leads from that commit's level
// to the level at index. If not, the earlier levels may be those of another kind of machine or release of Go.
func (t *timeline) agreesWithEarlierLevels(b *benchmark, s *series, index int, previous *reading) bool {
	step := 0.0
	if i := slices.IndexFunc(previous.rows, func(row compare.Row) bool { return row.Unit == s.unit }); i >= 0 {
		step = previous.rows[i].Delta.Log()
	}
	levels, _ := s.change(previous.against, index, 0)
	return compare.FromLog(levels.Log()-step).Size() <= t.threshold(b.id, s.unit)/2
}

// chainedCreep finds creep that began before the anchor, which a rename or the like has moved.
func (t *timeline) chainedCreep(b *benchmark, s *series, index, anchor int) *Finding {
	if anchor <= s.creepStart || s.at(anchor) == s.at(s.creepStart) || !s.relative {
		return nil
	}
	_, wide := s.change(s.creepStart, index, chainedErrors)
	delta, interval := s.change(s.creepStart, index, standardErrors)
	verdict, _ := compare.DescribeUnit(s.unit, nil).Under(t.settings).Judge(delta)
	if !wide.IsPast(t.threshold(b.id, s.unit)) || verdict == compare.Inconclusive {
		return nil
	}
	return &Finding{Kind: Creep, Verdict: verdict, Delta: delta, Interval: interval, reference: s.creepStart}
}

// record adds a finding to a series. It extends a creep that goes on, and marks the slowdowns that
// a gain undoes. The levels after the commit trusted do not show where a creep began.
func (t *timeline) record(b *benchmark, s *series, index, trusted int, f *Finding) {
	if f.Verdict == compare.Regressed {
		f.Status = Open
	}
	if n := len(s.findings); n > 0 && f.Kind == Creep {
		if last := s.findings[n-1]; last.Kind == Creep && last.Verdict == f.Verdict && last.Status == f.Status {
			f.reference, s.findings = last.reference, s.findings[:n-1] // it is one creep that goes on
			f.Delta, f.Interval = s.change(f.reference, index, standardErrors)
		}
	}
	f.ID, f.Unit, f.commit, f.since = b.id, s.unit, index, f.reference
	if !s.relative {
		f.figures = s.figures(f.reference, index)
		if f.Kind == Step { // the level before may be that of another version of the benchmark
			f.figures = describeFigures(f.row.Old, f.row.New, s.unit)
		}
	}
	if f.Kind == Creep {
		f.since = t.beginning(s, f, trusted)
	}
	f.Commit, f.Subject, f.Since = t.line[index].Hash, t.line[index].Subject, t.line[f.since].Hash
	for _, earlier := range s.findings {
		if f.Verdict == compare.Improved && earlier.Status == Open {
			left, _ := s.change(earlier.reference, index, 0)
			if left.Size() <= t.threshold(b.id, s.unit) || (left > 0) != (earlier.Delta > 0) {
				earlier.Status = Undone
			}
		}
	}
	s.findings, s.creepStart = append(s.findings, f), index
}

// beginning returns the last commit before a creep at which the level had not yet moved its way.
// The anchor may lie hundreds of harmless commits earlier.
func (t *timeline) beginning(s *series, f *Finding, trusted int) int {
	for commit := min(f.commit-1, trusted); commit > f.reference; commit-- {
		if moved, _ := s.change(f.reference, commit, 0); t.measured[commit] && (moved == 0 || (moved > 0) != (f.Delta > 0)) {
			return commit
		}
	}
	return f.reference
}

// accept applies a waiver that the commit at index brought. It takes the level there as the new
// normal, so it also covers earlier slowdowns, whose commits can no longer be given a trailer.
func (t *timeline) accept(index int, waiver config.Waiver) (used bool) {
	for _, b := range t.benchmarks {
		named := func(id compare.ID) bool { return waiver.Pattern.MatchesBenchmark(id.Benchmark) }
		if !named(b.id) && !slices.ContainsFunc(b.formerNames, named) {
			continue
		}
		used = used || b.unsettled || len(b.uncompared) > 0
		b.anchor, b.unsettled, b.possibleLoss, b.uncompared = b.last, false, 0, nil
		for _, s := range b.series {
			s.creepStart = b.last
			for _, f := range s.findings {
				if f.Status == Open && f.commit <= index {
					f.Status, f.AcceptedBy, used = Accepted, waiver.WithReason(), true
				}
			}
		}
	}
	return used
}

// findings returns all of them, under the benchmarks' present names.
func (t *timeline) findings() []*Finding {
	var all []*Finding
	for _, b := range t.benchmarks {
		for _, s := range b.series {
			for _, f := range s.findings {
				if f.ID = b.id; b.removed && f.Status == Open {
					f.Status = Removed
				}
				all = append(all, f)
			}
		}
	}
	return all
}
