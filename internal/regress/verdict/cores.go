package verdict

import (
	"math"
	"slices"

	"example.com/solvebench/internal/base/benchfile"
)

// The busy cores of a sample are its processor time divided by its time. They show waiting and
// parallelism, whatever the speed of the cores. On a loaded machine they are often too high: Go wakes
// idle threads, whose wait for a processor is then taken out of the time too. The lower quartile
// comes from samples that this did not affect.

// coreSlack is how far from one core a benchmark may be that neither waits nor runs in parallel.
const coreSlack = 0.15

func allCores(s Sample) float64 { return s.Cores }
func ownCores(s Sample) float64 { return s.OwnCores }

// lowerQuartiles returns the lower quartile of each side's busy cores.
func lowerQuartiles(rounds []Round, cores func(Sample) float64) (base, head float64) {
	s := pairsOf(rounds, cores)
	if s.len() == 0 {
		return 0, 0
	}
	return slices.Sorted(slices.Values(s.base))[s.len()/4], slices.Sorted(slices.Values(s.head))[s.len()/4]
}

// IsBusy reports whether neither side waits, by the pairs of some rounds.
func IsBusy(rounds []Round) bool {
	cores := pairsOf(rounds, allCores)
	return min(benchfile.Median(cores.base), benchfile.Median(cores.head)) >= 1-coreSlack
}

// isSerial reports whether neither side runs in parallel, apart from the collector.
func (e *Evidence) isSerial() bool {
	return max(lowerQuartiles(slices.Concat(e.Screening, e.Confirmation), ownCores)) <= 1+coreSlack
}

// figure returns how the unit is read from a sample. A serial benchmark cannot have taken less than
// its own processor time, so enough of the wait is added back to reach that.
func (t test) figure() func(Sample) float64 {
	if t.isTime() && t.isSerial() {
		return func(s Sample) float64 { return s.Values[t.unit.Name] * min(max(1, s.OwnCores), 1/(1-s.Waited)) }
	}
	return valueOf(t.unit.Name)
}

// keepsItsCores reports whether the sides differ in their busy cores by at most half the threshold.
func (t test) keepsItsCores(rounds []Round) bool {
	// The collector's background work moves only one of the two figures; a lost worker moves both.
	drift := min(pairsOf(rounds, allCores).estimate().Size(), pairsOf(rounds, ownCores).estimate().Size())
	if t.isSerial() { // only waiting can differ
		base, head := lowerQuartiles(rounds, allCores)
		drift = 100 * math.Abs(min(1, head)-min(1, base))
	}
	return drift <= float64(t.threshold/2)
}

// coresDiffer reports whether the sides seem to differ in their busy cores by more than chance.
func coresDiffer(rounds []Round) bool {
	const hintAlpha = 0.2
	leans := func(cores func(Sample) float64) bool {
		return new(pairsOf(rounds, cores).interval(hintAlpha)).IsPast(0)
	}
	return leans(allCores) && leans(ownCores)
}
