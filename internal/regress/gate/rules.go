package gate

import (
	"slices"

	"golang.org/x/perf/benchfmt"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate/paired"
)

// The levels for finding a change are strict, as the samples are looked at after every round.
const (
	screenAlpha  = 0.01
	confirmAlpha = 0.004 // shared among the suspects, until the gate is sure to fail
	reportAlpha  = 0.05

	// leastPairs give an interval. Two are enough only to see that a count repeats.
	leastPairs = 3
	// After patientPairs, a shift that is certain but straddles the threshold goes on to confirmation.
	// It is often an effect of the layout, which more screening would never tell.
	patientPairs = 16
	// layoutFactor is more than the addresses of functions have been seen to do to a time.
	layoutFactor = 3
)

// finding is what some samples show, whichever way is better.
type finding int

const (
	unclear finding = iota
	same            // a loss beyond the threshold is ruled out, and no such gain is in sight
	changed
)

// rules are the user's settings for the tests.
type rules struct {
	options  Options
	declared benchfmt.UnitMetadataMap
}

func (r rules) unit(name string) compare.Unit {
	return compare.DescribeUnit(name, r.declared).Under(r.options.Settings)
}

func (r rules) threshold(id compare.ID, unit string) compare.Percent {
	return compare.Percent(r.options.Settings.ThresholdFor(id.Package, id.Benchmark, unit, r.options.Threshold))
}

func (r rules) wantsPrecision(s series) bool {
	if r.options.Precision <= 0 || s.unit.Name != benchfile.Time || s.Len() < leastPairs {
		return false
	}
	return float64(s.width()/2) > r.options.Precision
}

// series is the pairs of one unit in one stage.
type series struct {
	paired.Series
	unit      compare.Unit
	threshold compare.Percent
	pairs     int // of the stage, also where the series is of its duets
	ofDuets   bool
}

// countable tells whether the unit is judged exactly where it proves stable.
func (s series) countable() bool { return s.unit.Exact || s.unit.Name == benchfile.Allocs }

func (s series) exact() bool { return s.countable() && s.Constant() }

func (s series) enough() bool { return s.Len() >= leastPairs || s.Constant() }

// isSharp tells whether the interval is narrow enough to need no help.
func (s series) isSharp() bool { return s.enough() && s.width() <= s.threshold }

// width is that of the reported interval, relative to the estimate.
func (s series) width() compare.Percent {
	interval := s.Interval(reportAlpha)
	return (interval.High - interval.Low) / (1 + s.Estimate()/100)
}

// verdict is what the estimate would mean if it were certain and large enough to count.
func (s series) verdict() compare.Verdict {
	verdict, _ := s.unit.Judge(s.Estimate())
	return verdict
}

func (s series) beyond(change compare.Percent) bool {
	return change > s.threshold || change < -s.threshold
}

// test finds a change where the estimate is beyond the threshold and its interval beyond margin.
func (s series) test(alpha float64, margin compare.Percent) finding {
	if !s.enough() {
		return unclear
	}
	estimate, interval := s.Estimate(), s.Interval(alpha)
	switch {
	case s.exact() && estimate != 0, s.beyond(estimate) && (interval.Low > margin || interval.High < -margin):
		return changed
	case !s.beyond(estimate) && s.rulesOutLoss():
		return same
	}
	return unclear
}

// rulesOutLoss counts both directions as losses where it is not known which is better.
func (s series) rulesOutLoss() bool {
	if !s.enough() {
		return false
	}
	interval := s.Interval(reportAlpha)
	return !slices.ContainsFunc([]compare.Percent{interval.Low, interval.High}, func(end compare.Percent) bool {
		verdict, _ := s.unit.Judge(end)
		return s.beyond(end) && verdict != compare.Improved
	})
}

// pastThreshold tells whether the whole of the reported interval is a loss beyond the threshold.
func (s series) pastThreshold() bool {
	if !s.enough() {
		return false
	}
	interval := s.Interval(reportAlpha)
	return s.verdict() == compare.Regressed && (interval.Low > s.threshold || interval.High < -s.threshold)
}

// mayBeLoss tells whether the estimate, if there is one, is a loss beyond the threshold.
func (s series) mayBeLoss() bool {
	return !s.enough() || s.beyond(s.Estimate()) && s.verdict() == compare.Regressed
}

func (s series) screen() finding { return s.test(screenAlpha, 0) }

// suspect tells whether screening has a change to be confirmed. At its last chance a likely loss
// will do, since the confirmation alone keeps false alarms rare.
func (s series) suspect(lastChance bool) bool {
	if found := s.screen(); found != unclear || !s.enough() {
		return found == changed
	}
	interval := s.Interval(screenAlpha)
	straddles := s.pairs >= patientPairs && (interval.Low > 0 || interval.High < 0)
	return straddles || s.pastThreshold() || lastChance && s.mayBeLoss()
}

// confirm wants s to show by itself the change that first suggested.
func (s series) confirm(first series, alpha float64) finding {
	found := s.test(alpha, s.threshold/2)
	if found == changed && !s.exact() && !s.leansAs(first) && s.verdict() == compare.Improved {
		return same
	}
	return found
}

// leansAs tells whether s is at least half the threshold from zero, on the same side as other.
func (s series) leansAs(other series) bool { return other.agreesWith(s.Estimate()) }

func (s series) agreesWith(change compare.Percent) bool {
	return change.Size() > float64(s.threshold/2) && (change > 0) == (s.Estimate() > 0)
}

// mayBeLayout tells whether the addresses of functions could explain the change.
func (s series) mayBeLayout() bool {
	ratio := 1 + s.Estimate()/100
	return !s.unit.Exact && !isMemory(s.unit.Name) && 1.0/layoutFactor < ratio && ratio < layoutFactor
}
