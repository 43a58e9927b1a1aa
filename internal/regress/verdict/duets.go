package verdict

import (
	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
)

// A virtual core changes its speed every few milliseconds, as its neighbours on the host come and go.
// The samples of a pair then differ by 15% or more at random, while those of a duet meet the same
// speeds. But a duet measures processor time on one core. Elapsed time is processor time divided by
// the busy cores, so a duet stands for a pair only where that number is the same on both sides. The
// pairs show the number, and the speed of the cores does not change it.

// coreSlack is how far from one core a benchmark may be that neither waits nor runs in parallel.
const coreSlack = 0.15

// duetsOr returns the duets of some rounds where they can stand in for the pairs, and else the pairs.
func (t test) duetsOr(pairs series, rounds []Round) series {
	duets := newSeries(true)
	for i, round := range rounds {
		for _, duet := range round.Duets {
			if min(duet[Base], duet[Head]) > 0 {
				duets.add(i, duet[Base], duet[Head])
			}
		}
	}
	if !enough(duets) || !enough(pairs) || !t.keepsItsCores(rounds) {
		return pairs
	}
	estimate, ofPairs, ofDuets := duets.estimate(), pairs.interval(reportAlpha), duets.interval(reportAlpha)
	strict := pairs.interval(confirmAlpha)
	contradicted := estimate < strict.Low-t.threshold/2 || estimate > strict.High+t.threshold/2
	steadier := logRatio(ofDuets.High)-logRatio(ofDuets.Low) < logRatio(ofPairs.High)-logRatio(ofPairs.Low)
	// Duets miss contention between cores, so they can show a loss in any benchmark, but clear only a
	// serial one. Even then the pairs must rule out a doubling by themselves.
	mayClear := t.isSerial(rounds) && ofPairs.High < compare.Doubling
	if contradicted || !steadier || estimate <= t.threshold && !mayClear {
		return pairs
	}
	duets.base, duets.head = pairs.base, pairs.head // the times that a program would see
	return duets
}

func allCores(s Sample) float64 { return s.Cores }
func ownCores(s Sample) float64 { return s.OwnCores }

// IsBusy reports whether neither side waits, by the pairs of some rounds.
func IsBusy(rounds []Round) bool {
	cores := seriesOf(rounds, allCores)
	return min(benchfile.Median(cores.base), benchfile.Median(cores.head)) >= 1-coreSlack
}

// keepsItsCores reports whether both sides never wait, and keep as many cores busy. The collector's
// background work moves only one of the two figures; a new wait or a lost worker moves both.
func (t test) keepsItsCores(rounds []Round) bool {
	drift := min(seriesOf(rounds, allCores).estimate().Size(), seriesOf(rounds, ownCores).estimate().Size())
	return IsBusy(rounds) && drift <= float64(t.threshold/2)
}

func (t test) isSerial(rounds []Round) bool {
	cores := seriesOf(rounds, ownCores)
	return max(benchfile.Median(cores.base), benchfile.Median(cores.head)) <= 1+coreSlack
}
