package verdict

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/solvebench/internal/regress/compare"
)

const (
	// A long pair contradicts an estimate if it is off by more than longNoise, as a ratio, and by more
	// than half of the change or a factor of two.
	longNoise = 1.25
	// leastLongPairs must do so alike, as one may have been disturbed.
	leastLongPairs = 2
)

// checkLength holds a finding from short samples against the long ones. A cost that is paid once
// weighs too much in a short sample, and one that is rare, or that grows with b.N, too little.
func (t test) checkLength(f finding) finding {
	if t.FullLength {
		return f
	}
	long := seriesOf([]Round{{Pairs: t.Long}}, t.figure())
	estimate := f.shown.estimate()
	open := finding{verdict: compare.Inconclusive, shown: f.shown, next: RunLong}
	switch {
	case long.len() > 0 && contradicts(long, estimate):
		open.shown, open.note = long, "long samples disagree with short ones: raise --budget, or --benchtime"
		open.unanswered = max(long.estimate(), estimate) > t.threshold
		if long.len() >= leastLongPairs {
			open.next = Lengthen
		}
	case IsHuge(estimate) && (long.len() == 0 || !t.LongIsFullLength):
		open.note = "a huge change in short samples, not checked at go test's length: raise --budget, or narrow --bench"
		open.unanswered = estimate > t.threshold
	case long.len() == 0 && t.hasRareCost(estimate):
		open.note, open.unanswered = "a few samples were far slower than the rest: raise --budget", true
	default:
		return f
	}
	return open
}

// contradicts reports whether every long pair lies far from the estimate, on the same side of it.
func contradicts(long series, estimate compare.Percent) bool {
	short := logRatio(estimate)
	allowed := max(math.Log(longNoise), min(math.Abs(short)/2, math.Ln2))
	return logRatio(long.percent(slices.Min(long.changes))) > short+allowed || logRatio(long.percent(slices.Max(long.changes))) < short-allowed
}

// hasRareCost reports whether the samples that the estimate leaves out would double it.
func (t test) hasRareCost(estimate compare.Percent) bool {
	all := seriesOf(t.Screening, t.figure())
	return logRatio(compare.Change(floats.Sum(all.base), floats.Sum(all.head))) >= logRatio(max(0, estimate))+math.Ln2
}
