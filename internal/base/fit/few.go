package fit

import "math"

// A benchmark seldom has more than three to five sizes, but they lie far apart. That is too few
// to estimate scatter as [Judge] does, so the functions here read three points: the first, the
// middle and the last of a stretch that ends at the largest size.

const (
	// FewestSizes is the least that shows whether a rise goes on.
	FewestSizes = 3
	// WidestNeeded is the factor between the first and the last size that tells n from n².
	WidestNeeded = 4
)

// Spans tells whether a series is long and wide enough for the functions that take few sizes.
// Exponential counts are wide enough on sizes that lie close together.
func Spans(points []Point) bool {
	if len(points) < FewestSizes {
		return false
	}
	first, last := points[0], points[len(points)-1]
	return last.Size/first.Size >= WidestNeeded || last.Count >= WidestNeeded*WidestNeeded*first.Count
}

type stretch [3]Point

func stretchFrom(points []Point, first int) stretch {
	last := len(points) - 1
	return stretch{points[first], points[(first+last)/2], points[last]}
}

// upperStretch is the larger half of the sizes, or as much more as it takes to span.
func upperStretch(points []Point) stretch {
	first := (len(points) - 1) / 2
	for first > 0 && !Spans(points[first:]) {
		first--
	}
	return stretchFrom(points, first)
}

// Upper is the step over the larger half of a series that [Spans].
func Upper(points []Point) Step {
	s := upperStretch(points)
	return Step{From: s[0], To: s[2]}
}

// excess is the logarithm of the factor by which count ÷ bound changes between two points.
func excess(from, to Point, bound Bound) float64 {
	return math.Log(to.Count/from.Count) - (bound.Log(to.Size) - bound.Log(from.Size))
}

func logSpan(from, to Point) float64 { return math.Log(float64(to.Size) / float64(from.Size)) }

// keepsPace tells whether count ÷ bound gains nearly as much for each doubling in the second half
// of the stretch as in the first. A missing factor, even log n, does; a lower-order term dies away.
func (s stretch) keepsPace(bound Bound) bool {
	const share = 0.7
	early := -math.Expm1(-excess(s[0], s[1], bound)) / logSpan(s[0], s[1])
	late := math.Expm1(excess(s[1], s[2], bound)) / logSpan(s[1], s[2])
	return late >= share*early
}

// JudgeFew holds exact counts at a few sizes against an upper bound. The bound is broken if count ÷
// bound rises through some stretch without slowing, and more than doubles. Rounding a size up to a
// power of two can double it, but no more.
func JudgeFew(points []Point, bound Bound) Verdict {
	if !Spans(points) {
		return Undecided
	}
	level, last := math.Log(float64(Exact)), points[len(points)-1]
	for first := len(points) - FewestSizes; first >= 0; first-- {
		s := stretchFrom(points, first)
		rises := excess(s[0], s[1], bound) > level && excess(s[1], s[2], bound) > level
		if rises && s.keepsPace(bound) && excess(s[0], s[2], bound) > math.Ln2 && excess(points[len(points)-2], last, bound) > 0 {
			return Broken
		}
	}
	s := upperStretch(points)
	early, late := excess(s[0], s[1], bound), excess(s[1], s[2], bound)
	switch {
	case early+late > level && late > 0 && s.keepsPace(bound), min(late, early+late) > 2*level:
		return Undecided
	case early+late < -level && late < 0 && late/logSpan(s[1], s[2]) < early/logSpan(s[0], s[1])/2:
		return Loose
	}
	return Tight
}

const (
	// Outgrowing the caches, or append's change of growth factor, can pass for a few tenths of a
	// power of n. A bound is refuted only by more than that.
	roughPower = 0.6
	// Over a short range they can pass for more, but not for this factor in all.
	roughFactor = 5
)

// JudgeRough holds times or bytes at a few sizes against an upper bound. Each point has the least
// value that was measured, and typical has the usual one. A rise is taken from the typical value at
// the smaller size to the least at the larger, so that noise can only hide it.
func JudgeRough(least, typical []Point, bound Bound) Verdict {
	if !Spans(least) {
		return Undecided
	}
	last := len(least) - 1
	power := func(from, to int) float64 {
		return excess(typical[from], least[to], bound) / logSpan(least[from], least[to])
	}
	for first := last + 1 - FewestSizes; first >= 0; first-- {
		middle := (first + last) / 2
		throughout := min(power(first, middle), power(middle, last)) > roughPower*2/3
		if throughout && power(first, last) > roughPower && excess(typical[first], least[last], bound) > math.Log(roughFactor) {
			return Broken
		}
	}
	s := upperStretch(least)
	switch power := excess(s[0], s[2], bound) / logSpan(s[0], s[2]); {
	case power > roughPower:
		return Undecided
	case power < -roughPower:
		return Loose
	}
	return Tight
}

// textbook are the bounds that [Nearest] can name.
var textbook = []Bound{
	{}, {logs: 1}, {power: 0.5}, {power: 1}, {power: 1, logs: 1}, {power: 1.5}, {power: 2}, {power: 2, logs: 1}, {power: 3}, {power: 4},
	{logBase: math.Ln2}, {power: 1, logBase: math.Ln2}, {power: 2, logBase: math.Ln2}, {factorials: 1},
}

// Nearest returns the textbook bound that exact counts follow over their larger sizes, or else
// what [Roughly] gives. The series must satisfy [Spans].
func Nearest(points []Point) Bound {
	s := upperStretch(points)
	best, leastDrift := Bound{}, math.Inf(1)
	for _, bound := range textbook {
		if drift := math.Abs(excess(s[0], s[1], bound)) + math.Abs(excess(s[1], s[2], bound)); drift < leastDrift {
			best, leastDrift = bound, drift
		}
	}
	const unnoticedPower, sameGains, logLikePower = 0.04, 0.04, 0.25
	if leastDrift <= max(math.Log(float64(Exact)), unnoticedPower*logSpan(s[0], s[2])) {
		return best
	}
	// A constant term bends the quotient, but drops out of the gains from one size to the next.
	for _, bound := range textbook[1:] {
		gains := math.Expm1(bound.Log(s[2].Size)-bound.Log(s[1].Size)) / -math.Expm1(bound.Log(s[0].Size)-bound.Log(s[1].Size))
		if math.Abs((s[2].Count-s[1].Count)/(s[1].Count-s[0].Count)/gains-1) < sameGains {
			return bound
		}
	}
	// The depth of a search is a whole number, so its gains are only roughly equal.
	early, late := (s[1].Count-s[0].Count)/logSpan(s[0], s[1]), (s[2].Count-s[1].Count)/logSpan(s[1], s[2])
	if early > 0 && late > early/2 && late < early*3/2 && Upper(points).Power() < logLikePower {
		return Bound{logs: 1}
	}
	return Roughly(points)
}

// Roughly returns n^k to one decimal of k, or c^n to two of c. The series must satisfy [Spans].
func Roughly(points []Point) Bound {
	// Code is seldom a higher power of n than this, and an exponential's apparent power keeps rising.
	const highestPower, rising = 3.5, 1.1
	s := upperStretch(points)
	whole, early, late := Step{From: s[0], To: s[2]}, Step{From: s[0], To: s[1]}, Step{From: s[1], To: s[2]}
	if whole.Power() > highestPower && late.Power() > rising*early.Power() {
		whole.ByOne = true
		return Bound{logBase: math.Log(math.Round(100*whole.Factor()) / 100)}
	}
	return Bound{power: max(0, math.Round(10*whole.Power())/10)}
}
