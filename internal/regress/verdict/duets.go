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
	if !enough(duets) || !enough(pairs) || !IsBusy(rounds) {
		return pairs
	}
	estimate, ofPairs, ofDuets := duets.estimate(), pairs.interval(reportAlpha), duets.interval(reportAlpha)
	strict := pairs.interval(confirmAlpha)
	contradicted := estimate < strict.Low-t.threshold/2 || estimate > strict.High+t.threshold/2
	steadier := logRatio(ofDuets.High)-logRatio(ofDuets.Low) < logRatio(ofPairs.High)-logRatio(ofPairs.Low)
	drift, drifts := coreDrift(rounds)
	steady := drift <= float64(t.threshold/2)
	// Duets miss contention between cores, so they can show a loss in any benchmark, but clear only a
	// serial one. Even then the pairs must rule out a doubling by themselves.
	showsLoss := estimate > t.threshold && (steady || !drifts)
	clears := estimate <= t.threshold && steady && isSerial(rounds) && ofPairs.High < compare.Doubling
	if contradicted || !steadier || !showsLoss && !clears {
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

// coreDrift returns by how many percent the sides differ in their busy cores, and whether that looks
// like more than chance. The collector's background work moves only one of the two figures; a new
// wait or a lost worker moves both.
func coreDrift(rounds []Round) (percent float64, beyondChance bool) {
	const hintAlpha = 0.2
	all, own := seriesOf(rounds, allCores), seriesOf(rounds, ownCores)
	leans := func(s series) bool { return new(s.interval(hintAlpha)).IsPast(0) }
	return min(all.estimate().Size(), own.estimate().Size()), leans(all) && leans(own)
}

func isSerial(rounds []Round) bool {
	cores := seriesOf(rounds, ownCores)
	return max(benchfile.Median(cores.base), benchfile.Median(cores.head)) <= 1+coreSlack
}
