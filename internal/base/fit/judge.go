package fit

import "math"

// Verdict is what a series says of an upper bound.
type Verdict string

const (
	Tight     Verdict = "tight"     // count ÷ bound levels off
	Loose     Verdict = "loose"     // it keeps falling, so the bound holds
	Broken    Verdict = "broken"    // it keeps rising, and far
	Undecided Verdict = "undecided" // too few sizes, too much scatter, or too slight a rise
)

// Slack is the factor by which count ÷ bound may drift over the upper half of a series and still
// pass for level.
type Slack float64

const (
	Exact Slack = 1.1 // for counts, which drift only by their lower-order terms
	Rough Slack = 2   // for bytes, which allocators round up and containers double
)

// Judge holds a series against an upper bound. No finite series proves anything about a limit, so
// a bound is broken only if count ÷ bound still rises at the largest sizes, by more than its
// scatter explains, has at least tripled, and has passed 1.
func Judge(points []Point, bound Bound, slack Slack) Verdict {
	const tripled, scattered = 3, 4
	quotients := quotientsOf(points, bound)
	if len(quotients) < fewestPoints {
		return Undecided
	}
	c := courseOf(quotients, math.Log(float64(slack)))
	switch {
	case c.keepsMoving(up) && c.late.drift > 0 && quotients[len(quotients)-1].y > 0 && rise(quotients) > math.Log(tripled):
		return Broken
	case c.keepsMoving(up), c.late.drift > 2*c.level+c.late.doubt, slack == Exact && mayOvertake(points, bound):
		return Undecided
	case c.keepsMoving(down):
		return Loose
	case c.upper.doubt > math.Log(scattered):
		return Undecided
	}
	return Tight
}

// mayOvertake tells whether a fitted curve outgrows the bound beyond the sizes measured, as 2^n
// does n^20 after losing ground to it at first.
func mayOvertake(points []Point, bound Bound) bool {
	const fitError = 0.1 // in the logarithm of a base
	if bound.factorials+bound.towers > 0 {
		return false
	}
	fit, _ := FitSeries(points)
	far := 2 * points[len(points)-1].Size
	logBaseOf := func(c Curve) float64 { return (c.Log(far+2) - c.Log(far)) / 2 }
	overtakes := func(c Curve) bool {
		return c.Class != Polynomial && (logBaseOf(c) > bound.logBase+fitError || c.Class == Faster && fit.Decided)
	}
	return overtakes(fit.Best) || !fit.Decided && overtakes(fit.RunnerUp)
}

const up, down = 1, -1

// course is the trend of all the quotients, of their upper half, and of the two halves of that.
type course struct {
	all, upper, early, late trend
	level                   float64 // the drift that passes for none
}

func courseOf(quotients []sample, level float64) course {
	first := len(quotients) - max(len(quotients)/2, fewestPoints)
	upper, scatter := quotients[first:], scatterOf(quotients[max(0, first-2):])
	part := max(len(upper)/2, 4)
	return course{
		all:   trendOf(quotients, scatter),
		upper: trendOf(upper, scatter),
		early: trendOf(upper[:part], scatter),
		late:  trendOf(upper[len(upper)-part:], scatter),
		level: level,
	}
}

// keepsMoving goes by the upper half. Where scatter leaves that in doubt, a drift of the whole
// series the same way settles it.
func (c course) keepsMoving(direction float64) bool {
	drift := direction * c.upper.drift
	levelsOff := math.Abs(c.late.slope) < math.Abs(c.early.slope)/2 && math.Abs(c.late.drift)+c.late.doubt < 2*c.level
	return drift > c.level && !levelsOff &&
		(drift > c.level+c.upper.doubt || direction*c.all.drift > math.Ln2+c.all.doubt)
}

// quotientsOf returns log(count ÷ bound) against log(size). A count that may fall short of the worst
// case can show a rise but not a fall, so it is left out if it lies below the last worst case.
func quotientsOf(points []Point, bound Bound) []sample {
	const rounding = 1e-9
	var quotients []sample
	lastWorst := [2]float64{math.Inf(-1), math.Inf(-1)}
	for _, p := range points {
		s := sample{x: math.Log(float64(p.Size)), y: math.Log(p.Count) - bound.Log(p.Size), weight: 1, parity: p.Size % 2}
		if !p.AtLeast {
			lastWorst[s.parity] = s.y
		}
		if s.y >= lastWorst[s.parity]-rounding {
			quotients = append(quotients, s)
		}
	}
	return quotients
}

// rise is how far the last quotient lies above the lowest of its parity.
func rise(quotients []sample) float64 {
	last, most := quotients[len(quotients)-1], 0.0
	for _, s := range quotients {
		if s.parity == last.parity {
			most = max(most, last.y-s.y)
		}
	}
	return most
}

// trend is how a stretch of quotients moves.
type trend struct {
	slope float64
	drift float64 // from its first size to its last
	doubt float64 // the drift that scatter alone could cause: three standard errors
}

func trendOf(quotients []sample, scatter float64) trend {
	l := leastSquares(quotients, math.Inf(-1))
	span := quotients[len(quotients)-1].x - quotients[0].x
	return trend{slope: l.slope, drift: l.slope * span, doubt: 3 * scatter / math.Sqrt(l.spreadX) * span}
}

// scatterOf estimates the standard deviation about a smooth curve of any shape, from how far each
// quotient lies off the chord between its neighbours of the same parity.
func scatterOf(quotients []sample) float64 {
	const chordVariance = 1.5 // of a point and the mean of two others
	var squares, chords float64
	var seen [2][]sample
	for _, next := range quotients {
		if before := seen[next.parity]; len(before) >= 2 {
			first, middle := before[len(before)-2], before[len(before)-1]
			off := middle.y - first.y - (next.y-first.y)*(middle.x-first.x)/(next.x-first.x)
			squares, chords = squares+off*off, chords+1
		}
		seen[next.parity] = append(seen[next.parity], next)
	}
	return math.Sqrt(squares / chords / chordVariance)
}
