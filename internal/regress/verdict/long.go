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

// checkLength checks a decision from short samples against the long ones. A cost that is paid once
// weighs too much in a short sample, and one that is rare, or that grows with b.N, too little.
func (t test) checkLength(d decision) decision {
	if t.FullLength {
		return d
	}
	long := pairsOf([]Round{{Pairs: t.Long}}, t.figure())
	estimate := d.shown.estimate()
	open := decision{verdict: compare.Inconclusive, shown: d.shown, next: RunLong}
	switch {
	case long.len() > 0 && contradicts(long, estimate):
		open.shown, open.note = long, "long samples disagree with short ones: raise --budget, or --benchtime"
		open.noVerdict = max(long.estimate(), estimate) > t.threshold
		if long.len() >= leastLongPairs {
			open.next = Lengthen
		}
	case IsHuge(estimate) && (long.len() == 0 || !t.LongIsFullLength):
		open.note = "a huge change in short samples, not checked at go test's length: raise --budget, or narrow --bench"
		open.noVerdict = estimate > t.threshold
	case long.len() == 0 && t.hasRareCost(estimate):
		open.note, open.noVerdict = "a few samples were far slower than the rest: raise --budget", true
	default:
		return d
	}
	return open
}

// contradicts reports whether every long pair lies far from the estimate, on the same side of it.
func contradicts(long pairSet, estimate compare.Percent) bool {
	short := estimate.Log()
	allowed := max(math.Log(longNoise), min(math.Abs(short)/2, math.Ln2))
	return long.percent(slices.Min(long.changes)).Log() > short+allowed || long.percent(slices.Max(long.changes)).Log() < short-allowed
}

// hasRareCost reports whether the samples that the estimate leaves out would double it.
func (t test) hasRareCost(estimate compare.Percent) bool {
	all := pairsOf(t.Screening, t.figure())
	return compare.Change(floats.Sum(all.base), floats.Sum(all.head)).Log() >= max(0, estimate).Log()+math.Ln2
}
