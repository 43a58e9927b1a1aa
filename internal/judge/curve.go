package judge

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/solvebench/internal/base/fit"
)

// A curve is counted steps, made ready to be held against bounds. LeetCode's sizes can be as small
// as 20, where a constant term, such as a table that is cleared on every call, would pass for a
// lower power. So a curve looks only at what the larger sizes add to the count of a small one, and
// compares that with what a bound adds between the same sizes.
type curve struct {
	all   []fit.Point // the worst case so far, wherever it rises
	base  fit.Point
	upper []fit.Point
	// level is set for the two classes that hardly rise, and so have no upper points.
	level *fit.Bound
}

const (
	// tolerance is how far over 1 a pace may be for the steps to keep to a bound. Neighbouring
	// classes, such as n^1.5 and n^2, are twice as far apart.
	tolerance = 0.1
	// wide is a size by which lower-order terms have died away, and a logarithm shows.
	wide = 1000
	// fewestUpper is the fewest points that show both a slope and how well they keep to it.
	fewestUpper = 3
)

func mustBound(format string, args ...any) fit.Bound {
	bound, err := fit.ParseBound(fmt.Sprintf(format, args...))
	if err != nil {
		panic(err)
	}
	return bound
}

// records drops the sizes that took no more steps than a smaller one, as those with a shortcut do.
func records(points []fit.Point) []fit.Point {
	var rising []fit.Point
	for _, point := range points {
		if len(rising) == 0 || point.Count > rising[len(rising)-1].Count {
			rising = append(rising, point)
		}
	}
	return rising
}

// newCurve reports false if the sizes are too few or too close to tell anything.
func newCurve(points []fit.Point) (curve, bool) {
	const (
		fewestSizes = 6
		branching   = 6 // steps by which paths through the same straight code may differ
	)
	if len(points) < fewestSizes {
		return curve{}, false
	}
	c := curve{all: records(points)}
	upTo := func(size float64) fit.Point {
		after := slices.IndexFunc(c.all, func(point fit.Point) bool { return float64(point.Size) > size })
		if after < 0 {
			after = len(c.all)
		}
		return c.all[max(0, after-1)]
	}
	largest, last := float64(points[len(points)-1].Size), c.all[len(c.all)-1]
	middle := math.Sqrt(largest)
	late, early := last.Count-upTo(middle).Count, upTo(middle).Count-upTo(math.Sqrt(middle)).Count
	switch {
	case late <= branching:
		c.level = new(mustBound("1"))
	case largest >= wide && late <= 4*early: // a logarithm gains twice as much, and any power far more
		c.level = new(mustBound("log n"))
	}
	span := 8.0
	if last.Size <= everySizeUpTo {
		span = 4
	}
	c.base = upTo(float64(last.Size) / span)
	for _, point := range c.all {
		if point.Size >= 2*c.base.Size && float64(point.Size) >= 2*float64(last.Size)/span {
			c.upper = append(c.upper, point)
		}
	}
	return c, c.level != nil || len(c.upper) >= fewestUpper
}

// pace is the power of the bound that the steps grow by: 1 if they keep pace with it, and more if
// they outgrow it. Doubt is twice its standard error.
func (c curve) pace(bound fit.Bound) (pace, doubt float64) {
	if c.level != nil {
		return []float64{0, 1, math.Inf(1)}[1+compareBounds(*c.level, bound)], 0
	}
	if bound == (fit.Bound{}) {
		return math.Inf(1), 0
	}
	var bounds, steps []float64
	for _, point := range c.upper {
		at := bound.Log(point.Size)
		bounds = append(bounds, at+math.Log(-math.Expm1(bound.Log(c.base.Size)-at)))
		steps = append(steps, math.Log(point.Count-c.base.Count))
	}
	_, pace = stat.LinearRegression(bounds, steps, nil, false)
	correlation := stat.Correlation(bounds, steps, nil)
	return pace, 2 * math.Abs(pace) * math.Sqrt(max(0, 1/(correlation*correlation)-1)/float64(len(steps)-2))
}

// compareBounds orders bounds by how they grow in the long run.
func compareBounds(a, b fit.Bound) int {
	const far, rounding = 1 << 40, 1e-9
	switch gap := a.Over(b).Log(far); {
	case gap > rounding:
		return 1
	case gap < -rounding:
		return -1
	}
	return 0
}

// nearest returns the bound whose pace is closest to 1, and whether the steps clearly follow it.
func (c curve) nearest(bounds []fit.Bound) (best fit.Bound, fits bool) {
	// On small sizes, lower-order terms mostly slow the pace.
	slowest, fastest := 1-1.5*tolerance, 1+tolerance
	if c.all[len(c.all)-1].Size >= wide {
		slowest, fastest = 1-tolerance/2, 1+tolerance/2
	}
	least := math.Inf(1)
	for _, bound := range bounds {
		pace, doubt := c.pace(bound)
		if off := math.Abs(pace - 1); off < least {
			best, least, fits = bound, off, pace >= slowest && pace <= fastest && doubt <= 2*tolerance
		}
	}
	return best, fits
}

// class names the growth: by one of the expected bounds or a textbook one if any fits, and otherwise
// roughly, by a power or a base that was fitted to it.
func (c curve) class(expected []fit.Bound) (bound fit.Bound, fits bool) {
	if c.level != nil {
		return *c.level, true
	}
	var textbook, powers, bases []fit.Bound
	for _, text := range []string{"sqrt n", "n", "n^2", "n^3", "n^4", "n^2*2^n"} {
		textbook = append(textbook, mustBound("%s", text))
	}
	for _, bounds := range [][]fit.Bound{expected, textbook} {
		if bound, fits := c.nearest(bounds); fits {
			return bound, true
		}
	}
	// Code is seldom a higher power of n than this, so what outgrows it is taken to be exponential.
	const highestTenths, highestBase = 45, 20
	for tenths := 1; tenths <= highestTenths; tenths++ {
		powers = append(powers, mustBound("n^%.1f", float64(tenths)/10))
	}
	if pace, _ := c.pace(powers[len(powers)-1]); pace <= 1 {
		bound, _ = c.nearest(powers)
		return bound, false
	}
	for hundredths := 102; hundredths <= 100*highestBase; hundredths += 2 {
		bases = append(bases, mustBound("%.2f^n", float64(hundredths)/100))
	}
	bound, _ = c.nearest(bases)
	return bound, false
}

// judge holds the steps to a claimed bound. It takes a pace well over 1 to break it, or one a little
// over 1 that has lasted until steps ÷ bound has tripled.
func (c curve) judge(claim, class fit.Bound) fit.Verdict {
	const slightly = 0.04
	switch pace, doubt := c.pace(claim); {
	case pace-doubt > 1+2*tolerance, pace > 1+slightly && fit.Judge(c.all, claim, fit.Exact) == fit.Broken:
		return fit.Broken
	case pace > 1+tolerance, math.IsNaN(pace), class.Explosive() && !claim.Explosive():
		return fit.Undecided
	case pace < 1-tolerance:
		return fit.Loose
	}
	return fit.Tight
}
