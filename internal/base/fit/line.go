package fit

import "math"

// Point is a count above zero at one size. A series of them is in order of size.
type Point struct {
	Size  int64
	Count float64
	// AtLeast marks a count that may fall short of the worst case, in a series that has the
	// worst case at other sizes.
	AtLeast bool
}

// fewestPoints leaves three degrees of freedom to a [line].
const fewestPoints = 6

type sample struct {
	x, y, weight float64
	parity       int64
}

// line is two parallel lines, for even and for odd sizes. In a game, who moves last can set them
// far apart, and one line through both would mistake the zigzag for noise.
type line struct {
	slope     float64
	intercept [2]float64
	spreadX   float64 // the weighted sum of squares of x about its means
}

func (l line) residual(s sample) float64 { return s.y - l.intercept[s.parity] - l.slope*s.x }

// leastSquares fits a line whose slope is at least leastSlope.
func leastSquares(samples []sample, leastSlope float64) line {
	var weight, sumX, sumY [2]float64
	for _, s := range samples {
		weight[s.parity] += s.weight
		sumX[s.parity] += s.weight * s.x
		sumY[s.parity] += s.weight * s.y
	}
	var l line
	var spreadXY float64
	for _, s := range samples {
		dx, dy := s.x-sumX[s.parity]/weight[s.parity], s.y-sumY[s.parity]/weight[s.parity]
		l.spreadX += s.weight * dx * dx
		spreadXY += s.weight * dx * dy
	}
	if l.spreadX > 0 {
		l.slope = max(spreadXY/l.spreadX, leastSlope)
	}
	for parity := range l.intercept {
		from := parity
		if weight[from] == 0 {
			from = 1 - parity
		}
		l.intercept[parity] = (sumY[from] - l.slope*sumX[from]) / weight[from]
	}
	return l
}

// leastDeviation minimises the mean absolute residual, which it also returns. Unlike squares, that
// lets a few points lie far off, as lower-order terms make the small sizes do.
func leastDeviation(samples []sample, leastSlope float64) (line, float64) {
	const rounds, onTheLine = 50, 1e-4
	l := leastSquares(samples, leastSlope)
	reweighted := make([]sample, len(samples))
	for range rounds {
		for i, s := range samples {
			s.weight /= max(math.Abs(l.residual(s)), onTheLine)
			reweighted[i] = s
		}
		l = leastSquares(reweighted, leastSlope)
	}
	var deviation, weight float64
	for _, s := range samples {
		deviation += s.weight * math.Abs(l.residual(s))
		weight += s.weight
	}
	return l, deviation / weight
}
