package chart

import (
	"math"
	"slices"
)

// plot draws what is between the axes of a line chart.
type plot struct {
	Lines
	*canvas
	frame
}

func (p plot) draw() {
	p.drawMarksBehind()
	if p.Steps {
		for _, series := range p.Series {
			p.drawSteps(series)
		}
	} else {
		for _, series := range p.Series {
			p.drawLine(series)
		}
		for _, group := range p.overlapping() {
			p.drawMarkers(group)
		}
	}
	p.drawMarksInFront()
}

// path returns the positions of the points that the axes have a place for.
func (p plot) path(series Series) (path []xy) {
	for _, point := range series.Points {
		if p.places(point) {
			path = append(path, p.at(point.X, point.Y))
		}
	}
	return path
}

func (p plot) drawLine(series Series) {
	var unbroken []xy
	for _, point := range series.Points {
		if !p.places(point) {
			p.stroke(series.Look.pen(), unbroken...)
			unbroken = nil
			continue
		}
		unbroken = append(unbroken, p.at(point.X, point.Y))
		if low, high := point.spread(p.Y); p.toY(low)-p.toY(high) >= 0.1 {
			p.whisker(series.Look.colour(), p.at(point.X, low), p.at(point.X, high), xy{4, 0})
		}
	}
	p.stroke(series.Look.pen(), unbroken...)
}

// drawSteps draws a series as a solid staircase over the band of its spread.
func (p plot) drawSteps(series Series) {
	var levels, lows, highs []xy
	flush := func() {
		if !slices.Equal(lows, highs) {
			slices.Reverse(lows)
			p.fill(series.Look.colour(), 0.18, slices.Compact(append(highs, lows...))...)
		}
		p.stroke(pen{colour: series.Look.colour(), width: 2}, slices.Compact(levels)...)
		levels, lows, highs = nil, nil, nil
	}
	points := p.thinned(series.Points)
	for i, point := range points {
		if !p.places(point) {
			flush()
			continue
		}
		low, high := point.spread(p.Y)
		for _, x := range []float64{point.X, points[min(i+1, len(points)-1)].X} {
			levels, lows, highs = append(levels, p.at(x, point.Y)), append(lows, p.at(x, low)), append(highs, p.at(x, high))
		}
	}
	flush()
}

// thinned merges steps that are too narrow to see, which bounds a picture's size. A merged step has
// the last of their values, and a band around all of them.
func (p plot) thinned(points []Point) []Point {
	const narrowest = 4
	var kept []Point
	for i, point := range points {
		n := len(kept)
		if n == 0 || i == len(points)-1 || !p.places(point) || !p.places(kept[n-1]) || p.toX(point.X)-p.toX(kept[n-1].X) >= narrowest {
			kept = append(kept, point)
			continue
		}
		low, high := kept[n-1].spread(p.Y)
		otherLow, otherHigh := point.spread(p.Y)
		kept[n-1] = Point{X: kept[n-1].X, Y: point.Y, Low: min(low, otherLow), High: max(high, otherHigh)}
	}
	return kept
}

// drawMarkers lets series that overlap take turns at the markers, so that each can be seen.
func (p plot) drawMarkers(group []Series) {
	for turn, series := range group {
		// Markers that would touch are left out, working back from the one that ends the line.
		const apart = 11
		marked, path := xy{x: math.Inf(1)}, p.path(series)
		for i, at := range slices.Backward(path) {
			if (i == len(path)-1 || i%len(group) == turn) && at.minus(marked).length() >= apart {
				marked = at
				p.marker(series.Look.marker(), series.Look.colour(), at)
			}
		}
	}
}
