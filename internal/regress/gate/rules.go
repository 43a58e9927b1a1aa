package gate

import (
	"math"
	"slices"

	"golang.org/x/perf/benchfmt"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/compare/shift"
)

// The levels for finding a change are strict, as the samples are looked at after every pair.
const (
	screenAlpha  = 0.01
	confirmAlpha = 0.01 // shared among the benchmarks
	reportAlpha  = 0.05
	leaningAlpha = 0.2
)

// finding is what some samples show, whichever way is better.
type finding int

const (
	unclear finding = iota
	same
	changed
)

// series holds the paired values of one unit.
type series struct {
	unit       compare.Unit
	base, head []float64
}

// countable tells whether the unit is judged exactly where it proves stable.
func (s series) countable() bool { return s.unit.Exact || s.unit.Name == benchfile.Allocs }

func (s series) constant() bool {
	return len(s.base) >= exactPairs && slices.Min(s.base) == slices.Max(s.base) && slices.Min(s.head) == slices.Max(s.head)
}

func (s series) exact() bool { return s.countable() && s.constant() }

func (s series) difference() float64 { return s.unit.Centre(s.head) - s.unit.Centre(s.base) }

// change estimates the typical change within a pair, which cancels the drift of the machine.
// Each is taken relative to the mean of the pair, so the two sides are alike and zero is no trouble.
func (s series) change(alpha float64) (estimate, low, high compare.Percent) {
	changes := make([]float64, len(s.base))
	for i, before := range s.base {
		if after := s.head[i]; after != before {
			changes[i] = (after - before) / (math.Abs(after) + math.Abs(before))
		}
	}
	percent := func(c float64) compare.Percent {
		c = min(max(c, -1), 1)
		return compare.Change(1-c, 1+c)
	}
	centre := shift.Robust.Of(changes)
	lowest, highest := centre.Interval(alpha)
	return percent(centre.Value), percent(lowest), percent(highest)
}

func (s series) estimate() compare.Percent {
	estimate, _, _ := s.change(reportAlpha)
	return estimate
}

// mayBeLayout tells whether the addresses of functions could explain the change: it is one of
// speed, and by less than three times.
func (s series) mayBeLayout() bool {
	ratio := 1 + s.estimate()/100
	return !s.unit.Exact && !isMemory(s.unit.Name) && 1.0/3 < ratio && ratio < 3
}

func (s series) row(id compare.ID) compare.Row {
	row := compare.Row{ID: id, Unit: s.unit.Name, OldSamples: len(s.base), NewSamples: len(s.head)}
	row.Old, row.New = s.unit.Centre(s.base), s.unit.Centre(s.head)
	row.Delta = compare.Change(row.Old, row.New)
	if !s.constant() {
		row.Interval = &compare.Interval{}
		row.Delta, row.Interval.Low, row.Interval.High = s.change(reportAlpha)
	}
	return row
}

// rules turn series into findings.
type rules struct {
	threshold  compare.Percent
	declared   benchfmt.UnitMetadataMap
	benchmarks int
}

func (r rules) unit(name string) compare.Unit { return compare.DescribeUnit(name, r.declared) }

func (r rules) screen(s series) finding { return r.test(s, screenAlpha, 0) }

// suspects tells whether screening leaves a change to be confirmed. Where it ran out of time, a
// likely regression will do: the confirmation alone keeps false alarms rare.
func (r rules) suspects(s series) bool {
	if found := r.screen(s); found != unclear {
		return found == changed
	}
	estimate := s.estimate()
	verdict, _ := s.unit.Judge(estimate)
	return verdict == compare.Regressed && (estimate > r.threshold || estimate < -r.threshold)
}

// mayHideSlowdown tells whether the times are so noisy that even twice the threshold is not ruled out.
func (r rules) mayHideSlowdown(times series) bool {
	_, _, high := times.change(screenAlpha)
	return r.screen(times) == unclear && high > 2*r.threshold
}

// confirm wants the second series to show by itself the change that the first suggested.
func (r rules) confirm(first, second series) finding {
	found := r.test(second, confirmAlpha/float64(r.benchmarks), r.threshold/2)
	if found != changed {
		return found
	}
	before, again := first.difference(), second.difference()
	switch {
	case isMemory(first.unit.Name) && again/before < 0.75:
		return same // it shrank when the iterations doubled, so it is not a cost of each operation
	case len(second.base) < leastPairs:
		return unclear
	}
	return changed
}

// recheck asks less than confirm: chance is ruled out by now, and only the layout is in doubt.
func (r rules) recheck(confirmed, relocated series) finding {
	found := r.test(relocated, reportAlpha, 0)
	if found == changed && (confirmed.estimate() > 0) != (relocated.estimate() > 0) {
		return unclear
	}
	return found
}

// test finds a change where the estimate is beyond the threshold and its interval beyond margin.
func (r rules) test(s series, alpha float64, margin compare.Percent) finding {
	switch {
	case s.exact() && s.difference() != 0:
		return changed
	case len(s.base) < exactPairs, len(s.base) < leastPairs && !s.unit.Exact && !isMemory(s.unit.Name):
		return unclear
	}
	estimate, low, high := s.change(alpha)
	if estimate > r.threshold && low > margin || estimate < -r.threshold && high < -margin {
		return changed
	}
	if _, low, high = s.change(reportAlpha); low >= -r.threshold && high <= r.threshold {
		return same
	}
	return unclear
}
