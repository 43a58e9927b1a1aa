package growth

import (
	"math"
	"slices"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/bigo"
)

// rising is the power of n from which an excess over a bound is more than a logarithm or a small term.
const rising = 0.25

// testCosts holds times or bytes against a bound. They break it only if they far outgrow it, and
// leave it undecided if they rise by more than the machine can explain.
func (e Evidence) testCosts(measure Measure, bound bigo.Bound) Verdict {
	const (
		steep          = 0.8     // a power of n
		fewBytes       = 1 << 10 // may be the runtime's own
		timeFactor     = 2       // for noise, and for the collector
		roundingFactor = 3       // for slices and maps that grow by steps
	)
	s := e.seriesWithTimeout(measure)
	t, factor, excused := s.upper().stretch(), float64(roundingFactor), float64(fewBytes)
	if measure == ByTime {
		factor, excused = timeFactor, e.stalls(s.last().size, bound)
	}
	// predicted is the least that any smaller size leads one to expect at the largest.
	last, predicted := s.last(), math.Inf(1)
	for _, from := range s[:len(s)-1] {
		predicted = min(predicted, last.value/math.Exp(excess(from, last, bound)))
	}
	early, late := excessPower(t[0], t[1], bound), excessPower(t[1], t[2], bound)
	unexplained := last.value > factor*predicted+excused && late > rising
	switch {
	case unexplained && e.typicalBelowLast(s, measure).farOutgrows(bound):
		return Broken
	case unexplained, min(early, late) > steep && last.value > factor*predicted && (measure == ByTime || last.value > fewBytes):
		return Undecided
	case late < -rising && excess(t[0], t[2], bound) < -math.Log(roundingFactor):
		return Loose
	}
	return Tight
}

// typicalBelowLast takes the median time at every size but the largest, which keeps its least.
// Noise can then hide a rise, but hardly make one.
func (e Evidence) typicalBelowLast(least series, measure Measure) series {
	if measure != ByTime {
		return least
	}
	s := slices.Clone(least)
	for i := range s[:len(s)-1] {
		s[i].value = benchfile.Median(e.at(s[i].size).Seconds)
	}
	return s
}

// stalls returns the seconds that an operation may lose to mispredicted branches and to cache misses
// that the smaller sizes did not have. A step stalls for longer the more data there is, up to a
// few trips to main memory. Copying or scanning that data in each step costs more at any size.
func (e Evidence) stalls(size int64, bound bigo.Bound) float64 {
	const shortest, perItem, longest, itemBytes = 6e-9, 1e-12, 500e-9, 16
	const nearCaches = 1 << 15 // items
	p, units := e.at(size), math.Exp(bound.Log(size))
	items := max(float64(size), min(p.Steps, units), p.Bytes/itemBytes)
	steps := min(units, items*math.Log2(items+1)) // which the counters may have missed
	if !e.Untimed {
		steps = max(steps, p.Steps)
	}
	if items > nearCaches {
		items *= 2
	}
	return steps * min(max(shortest, perItem*items), longest)
}

func (e Evidence) at(size int64) Point {
	return e.Points[slices.IndexFunc(e.Points, func(p Point) bool { return p.Size == size })]
}
