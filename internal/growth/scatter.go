package growth

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/solvebench/internal/base/bigo"
)

// ragged is the scatter above which counts are replaced by a fitted curve.
const ragged = 0.03

// trend returns the stretch to judge by, and the fraction by which its counts may be off through the
// luck of their inputs. Ragged counts are replaced by the smooth curve that fits them best.
func (s series) trend() (t stretch, noise float64) {
	const assumed, measurable = 0.05, 7
	t, scatter := s.stretch(), s.scatter()
	switch {
	case len(s) < measurable:
		return t, assumed
	case scatter < ragged:
		return t, 2 * scatter
	}
	fitted := t.fitted()
	spans, excesses := s.excesses(fitted)
	start, slope := stat.LinearRegression(spans, excesses, nil, false)
	if last := len(s) - 1; math.Abs(excesses[last]-start-slope*spans[last]) > 3*scatter { // it would hide a late bend
		return t, assumed
	}
	for i := range 2 {
		t[i].value = t[2].value * math.Exp(fitted.Log(t[i].size)-fitted.Log(t[2].size)-slope*logSpan(t[i], t[2]))
	}
	return t, assumed
}

// scatter estimates the standard deviation of the logarithms of the counts about a smooth curve of any
// shape. Each count lies some way off the chord between the second ones on either side, and on a
// smooth curve its neighbour lies just as far off. It returns 0 for a series that is too short.
func (s series) scatter() float64 {
	const variance = 3 // of the difference between two such distances
	fitted := s.stretch().fitted()
	off := func(i int) float64 {
		return excess(s[i-2], s[i], fitted) - excessPower(s[i-2], s[i+2], fitted)*logSpan(s[i-2], s[i])
	}
	var squares, count float64
	for i := 3; i+2 < len(s); i++ {
		squares, count = squares+math.Pow(off(i)-off(i-1), 2), count+1
	}
	return math.Sqrt(squares / max(1, count) / variance)
}

// veryRagged returns the samples past the small sizes, if they depend so much on the luck of their inputs
// that the largest sizes alone can hide the trend. Otherwise it returns nil.
func (s series) veryRagged() series {
	const small, leastScatter = 32, 0.15
	s = slices.DeleteFunc(slices.Clone(s), func(at sample) bool { return at.size < small })
	if len(s) < manySizes || s.scatter() < leastScatter {
		return nil
	}
	return s
}

// climbsThroughScatter reports whether very ragged counts rise, beyond their noise, by over half of the
// way to the next class.
func (s series) climbsThroughScatter(bound bigo.Bound) bool {
	const standardErrors = 2
	if s = s.veryRagged(); s == nil || bound.Explosive() {
		return false
	}
	spans, excesses := s.excesses(bound)
	_, slope := stat.LinearRegression(spans, excesses, nil, false)
	margin := standardErrors * s.scatter() / (stat.StdDev(spans, nil) * math.Sqrt(float64(len(s)-1)))
	next := nextFactor(bound)
	return (slope-margin)*logSpan(s[0], s.last()) > (next.Log(s.last().size)-next.Log(s[0].size))/2
}

// excesses returns the [logSpan] and the [excess] from the first sample to each.
func (s series) excesses(bound bigo.Bound) (spans, excesses []float64) {
	for _, at := range s {
		spans, excesses = append(spans, logSpan(s[0], at)), append(excesses, excess(s[0], at, bound))
	}
	return spans, excesses
}
