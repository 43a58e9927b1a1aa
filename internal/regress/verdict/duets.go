package verdict

import (
	"example.com/solvebench/internal/regress/compare"
)

// A virtual core changes its speed every few milliseconds, as its neighbours on the host come and go.
// The samples of a pair then differ by 15% or more at random, while those of a duet meet the same
// speeds. But a duet measures processor time on one core. Elapsed time is processor time divided by
// the busy cores, so a duet stands for a pair only where that number is the same on both sides.

// duetsOr returns the duets of some rounds where they can stand in for the pairs, and else the pairs.
func (t test) duetsOr(pairs pairSet, rounds []Round) pairSet {
	duets := newPairSet(true)
	for i, round := range rounds {
		for _, duet := range round.Duets {
			if min(duet[Base], duet[Head]) > 0 {
				duets.add(i, duet[Base], duet[Head])
			}
		}
	}
	if !enough(duets) || !enough(pairs) || !IsBusy(rounds) {
		return pairs
	}
	estimate, ofPairs, ofDuets := duets.estimate(), pairs.interval(reportAlpha), duets.interval(reportAlpha)
	strict := pairs.interval(confirmAlpha)
	contradicted := estimate < strict.Low-t.threshold/2 || estimate > strict.High+t.threshold/2
	steadier := ofDuets.High.Log()-ofDuets.Low.Log() < ofPairs.High.Log()-ofPairs.Low.Log()
	steady := t.keepsItsCores(rounds)
	// Duets miss contention between cores, so they can show a loss in any benchmark, but clear only a
	// serial one. Even then the pairs must rule out a doubling by themselves.
	usable := steady && t.isSerial() && ofPairs.High < compare.Doubling
	if estimate > t.threshold {
		usable = steady || !coresDiffer(rounds)
	}
	if contradicted || !steadier || !usable {
		return pairs
	}
	duets.base, duets.head = pairs.base, pairs.head // the times that a program would see
	return duets
}
