package verdict

import (
	"fmt"
	"math"
	"slices"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
)

const (
	// reportAlpha is the level of each interval that is shown, and of each loss that is ruled out.
	reportAlpha = 0.05
	// confirmAlpha is strict, as a suite has many rows and each is looked at after every round.
	confirmAlpha = 0.005

	// A measurement that varies needs leastPairs, and leastRounds since processes differ at random.
	leastPairs, leastRounds = 3, 2
	// leastLayouts must show a change of time. One in layoutsPerDissenter may fail to, by chance.
	leastLayouts, layoutsPerDissenter = 6, 8
	// hugeFactor is more than the addresses of functions have been seen to do to a time.
	hugeFactor = 3
)

const tooNoisy = "too noisy, or too near the threshold: raise --budget or --benchtime, or use a quieter machine"

// test is the rules for one unit of one benchmark.
type test struct {
	*Evidence
	unit Unit
	// threshold is the unit's, or what the floor comes to if that is more.
	threshold compare.Percent
}

// decision is the result of a test.
type decision struct {
	verdict compare.Verdict
	shown   pairSet // behind the row's figures
	note    string
	next    Action
	// suspected marks a likely loss that is not confirmed, and noVerdict one that must not pass.
	suspected, noVerdict bool
}

func (e *Evidence) test(unit Unit) test {
	t := test{e, unit, unit.Threshold}
	if times := pairsOf(e.Screening, valueOf(unit.Name)).base; t.isTime() && e.Floor > 0 && len(times) > 0 {
		t.threshold = max(t.threshold, compare.Percent(100*e.Floor/benchfile.Median(times)))
	}
	return t
}

func (t test) isTime() bool { return t.unit.Name == benchfile.Time }

// measurements returns the values by which the unit is judged in some rounds.
func (t test) measurements(rounds []Round) pairSet {
	pairs := pairsOf(rounds, t.figure())
	if t.isTime() {
		return t.duetsOr(pairs, rounds)
	}
	return t.withoutStrays(pairs, rounds)
}

// exact reports whether any change counts, however small.
func (t test) exact(s pairSet) bool {
	return (t.unit.Exact || t.unit.Name == benchfile.Allocs) && s.constant()
}

// enough reports whether there are enough pairs for an interval.
func enough(s pairSet) bool { return s.len() >= leastPairs && len(s.byRound()) >= leastRounds }

func (t test) beyond(change compare.Percent) bool { return change.Size() > float64(t.threshold) }

func (t test) isLoss(change compare.Percent) bool {
	verdict, _ := t.unit.Judge(change)
	return verdict != compare.Improved
}

// isUnchanged reports whether the estimate is within the threshold and a loss beyond it is ruled out.
func (t test) isUnchanged(s pairSet) bool {
	if t.exact(s) {
		return s.estimate() == 0
	}
	return !t.beyond(s.estimate()) && t.unit.WorstLoss(s.interval(reportAlpha)) <= t.threshold
}

// isChanged reports whether the estimate is beyond the threshold, and its interval beyond margin.
func (t test) isChanged(s pairSet, alpha float64, margin compare.Percent) bool {
	if t.exact(s) {
		return s.estimate() != 0
	}
	interval := s.interval(alpha)
	return t.beyond(s.estimate()) && (interval.Low > margin || interval.High < -margin)
}

// isConfirmed reports whether a change passes the strict test.
func (t test) isConfirmed(s pairSet) bool { return t.isChanged(s, confirmAlpha, t.threshold/2) }

// decide applies screening, and then confirmation and the check of length where they are needed.
func (t test) decide() decision {
	first := t.measurements(t.Screening)
	d := decision{verdict: compare.Inconclusive, shown: first, next: Screen}
	switch {
	case !enough(first):
		d.noVerdict, d.note = true, "too few samples: raise --budget, or leave it out with --skip"
		return d
	case t.isUnchanged(first):
		d.verdict, d.next = compare.Unchanged, Done
	case t.isTime() && IsHuge(first.estimate()) && t.isConfirmed(first): // the new sample for it is a long pair
		d.verdict, d.note = t.unit.Judge(first.estimate())
		d.next = Done
	case t.isChanged(first, reportAlpha, 0):
		d = t.confirm(first)
	default:
		d.note = tooNoisy
	}
	if t.isTime() {
		return t.checkLength(d)
	}
	return d
}

// confirm tests a suspicion on new samples, as those that raised it were picked for being extreme.
func (t test) confirm(first pairSet) decision {
	d := decision{verdict: compare.Inconclusive, shown: first, next: Confirm}
	second := t.measurements(t.Confirmation)
	byLayout := enough(second) && t.mayDependOnLayout(second)
	settled := enough(second)
	if byLayout {
		second = second.ofRounds()
		settled = second.len() >= leastLayouts
	}
	switch {
	case enough(second) && t.isUnchanged(second):
		d = decision{verdict: compare.Unchanged, shown: second}
		if byLayout && t.isConfirmed(first) {
			d.note = fmt.Sprintf("%s as first linked, which comes from where the code lies in memory", first.estimate())
		}
		return d
	case settled && t.isPaidOnce(first, second):
		return decision{verdict: compare.Unchanged, shown: t.perOperation(first, second), note: "the difference is paid once, not in each operation"}
	case settled && t.isConfirmed(second) && (!byLayout || showsInEveryLayout(second)):
		d = decision{shown: second}
		d.verdict, d.note = t.unit.Judge(second.estimate())
		d.noVerdict = d.verdict == compare.Inconclusive // nobody said which way is better
		return d
	case settled:
		d.shown = second
	}
	latest := d.shown
	if enough(second) {
		latest = second
	}
	switch {
	case !t.beyond(latest.estimate()) && !t.exact(latest):
		d.note = tooNoisy
	case t.isLoss(latest.estimate()) && settled && byLayout && t.isConfirmed(second):
		d.note, d.suspected = "a loss is suspected, as it shows in some layouts and not in others: raise --benchtime, or use a quieter machine", true
	case t.isLoss(latest.estimate()):
		d.note, d.suspected = "a loss is suspected, but not confirmed: raise --budget, or narrow --bench", true
	default:
		d.note = "a gain is likely, but not confirmed"
	}
	d.noVerdict = t.isLoss(d.shown.estimate()) && t.isChanged(d.shown, confirmAlpha, t.threshold)
	return d
}

// mayDependOnLayout reports whether the addresses of functions could explain a change.
func (t test) mayDependOnLayout(s pairSet) bool {
	return compare.DependsOnMachine(t.unit.Name) && !IsHuge(s.estimate())
}

// IsHuge reports whether a change is more than a layout can cause, and so large that short samples may mislead.
func IsHuge(change compare.Percent) bool { return math.Abs(change.Log()) >= math.Log(hugeFactor) }

// showsInEveryLayout reports whether nearly every layout has a fair part of the mean change. If some
// have none, the code can be as fast as before, and the edit only moved it.
func showsInEveryLayout(layouts pairSet) bool {
	const fairPart = 0.25
	dissenters := 0
	for _, change := range layouts.changes {
		if layouts.percent(change).Log()/layouts.estimate().Log() < fairPart {
			dissenters++
		}
	}
	return dissenters <= layouts.len()/layoutsPerDissenter
}

// Change is the verdict on two lists of times.
type Change struct {
	Verdict  compare.Verdict
	Delta    compare.Percent
	Interval *compare.Interval // nil with fewer than three pairs
}

// Times applies the test that confirms a change to times that were taken in turns in one binary:
// base[i] and head[i] are a pair. The threshold is in percent.
func Times(base, head []float64, threshold float64) Change {
	t := test{unit: Unit{Unit: compare.Unit{Name: benchfile.Time, Better: config.Lower}}, threshold: compare.Percent(threshold)}
	s := newPairSet(!slices.Contains(base, 0) && !slices.Contains(head, 0))
	for i := range min(len(base), len(head)) {
		s.add(i, base[i], head[i])
	}
	change := Change{Verdict: compare.Inconclusive}
	if s.len() > 0 {
		change.Delta = s.estimate()
	}
	if !enough(s) {
		return change
	}
	change.Interval = new(s.interval(reportAlpha))
	if t.isUnchanged(s) {
		change.Verdict = compare.Unchanged
	} else if t.isConfirmed(s) {
		change.Verdict, _ = t.unit.Judge(change.Delta)
	}
	return change
}
