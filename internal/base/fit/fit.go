package fit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Class is a family of curves.
type Class string

const (
	Constant    Class = "constant"
	Polynomial  Class = "polynomial"  // n^k
	Exponential Class = "exponential" // c^n
	NTimesTwoN  Class = "n*2^n"
	Faster      Class = "faster-than-exponential" // c^n times a power of n!
)

// Curve is the member of a class that fits a series best.
type Curve struct {
	Class Class   `json:"class"`
	K     float64 `json:"k,omitempty"`
	C     float64 `json:"c,omitempty"`
	// Misfit is how far a point typically lies off the curve, as a fraction.
	Misfit float64 `json:"misfit"`

	family family
	line   line
}

// String writes the curve with its fitted parameter: "n^2.00", "4.31^n".
func (c Curve) String() string {
	switch c.Class {
	case Constant:
		return "1"
	case Polynomial:
		return fmt.Sprintf("n^%.2f", c.K)
	case Exponential:
		return fmt.Sprintf("%.2f^n", c.C)
	case Faster:
		return "factorial"
	}
	return string(c.Class)
}

// Log is the natural logarithm of the count that the curve gives at a size.
func (c Curve) Log(size int64) float64 {
	return c.line.intercept[size%2] + c.line.slope*c.family.free.Log(size) + c.family.fixed.Log(size)
}

// Fit is what a series says of its growth class.
type Fit struct {
	Best     Curve `json:"best"`
	RunnerUp Curve `json:"runner_up"`
	// Decided is false where the runner-up fits about as well.
	Decided bool `json:"decided"`
}

// String is the best curve, with the runner-up where the data cannot decide.
func (f Fit) String() string {
	if f.Decided {
		return f.Best.String()
	}
	return f.Best.String() + " or " + f.RunnerUp.String()
}

// family is the curves constant · fixed · free^slope.
type family struct {
	class       Class
	fixed, free Bound
	leastSlope  float64 // keeps a family from posing as a simpler one
}

func families() []family {
	exponential := Bound{logBase: 1}
	return []family{
		{class: Constant},
		{class: Polynomial, free: Bound{power: 1}, leastSlope: 0.1},
		{class: Exponential, free: exponential, leastSlope: 0.01},
		{class: NTimesTwoN, fixed: Bound{power: 1, logBase: math.Ln2}},
		{class: Faster, fixed: Bound{factorials: 0.5}, free: exponential, leastSlope: -1},
		{class: Faster, fixed: Bound{factorials: 1}, free: exponential, leastSlope: -1},
		{class: Faster, fixed: Bound{factorials: 2}, free: exponential, leastSlope: -1},
	}
}

// FitSeries fits every class over the whole series. It reports false if there are too few points.
func FitSeries(points []Point) (Fit, bool) {
	// To be ruled out, a curve must lie this many times as far off as the best, and visibly so.
	const clearly, visibly = 2, 0.005
	if len(points) < fewestPoints {
		return Fit{}, false
	}
	var curves []Curve
	for _, family := range families() {
		curves = append(curves, family.fit(points))
	}
	slices.SortStableFunc(curves, func(a, b Curve) int { return cmp.Compare(a.Misfit, b.Misfit) })
	best := curves[0]
	runnerUp := curves[slices.IndexFunc(curves, func(c Curve) bool { return c.Class != best.Class })]
	return Fit{Best: best, RunnerUp: runnerUp, Decided: runnerUp.Misfit > clearly*best.Misfit+visibly}, true
}

func (f family) fit(points []Point) Curve {
	samples := make([]sample, len(points))
	for i, p := range points {
		// Growth is about large sizes, so they weigh more.
		weight := float64(i + 1)
		if p.AtLeast {
			weight /= 10
		}
		samples[i] = sample{x: f.free.Log(p.Size), y: math.Log(p.Count) - f.fixed.Log(p.Size), weight: weight, parity: p.Size % 2}
	}
	line, deviation := leastDeviation(samples, f.leastSlope)
	const hopeless = 50 // keeps the misfit finite
	curve := Curve{Class: f.class, Misfit: rounded(math.Expm1(min(deviation, hopeless))), family: f, line: line}
	switch f.class {
	case Polynomial:
		curve.K = rounded(line.slope)
	case Exponential:
		curve.C = rounded(math.Exp(min(line.slope, hopeless)))
	}
	return curve
}

// rounded drops the digits in which processors differ.
func rounded(x float64) float64 { return math.Round(x*1e4) / 1e4 }
