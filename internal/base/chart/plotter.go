package chart

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// linePlotter draws what is between the axes of a line chart.
type linePlotter struct {
	Lines
	endLabels bool

	// These are set by Plot.
	draw.Canvas
	toX, toY   func(float64) vg.Length
	xMin, xMax float64
}

// Plot implements [plot.Plotter].
func (l *linePlotter) Plot(c draw.Canvas, p *plot.Plot) {
	l.Canvas, l.xMin, l.xMax = c, p.X.Min, p.X.Max
	l.toX, l.toY = p.Transforms(&c)
	l.drawMarksBehind()
	for _, series := range l.Series {
		if l.Steps {
			l.drawSteps(series)
		} else {
			l.drawLine(series)
		}
	}
	if !l.Steps {
		for _, group := range l.Overlapping() {
			l.drawMarkers(group)
		}
	}
	l.drawMarksInFront()
	if l.endLabels {
		l.drawEndLabels()
	}
}

// describe tells a page's script where the plot lies, in SVG's coordinates, in which y goes down.
func (l *linePlotter) describe(s sheet) string {
	_, height := s.svg.Size()
	return fmt.Sprintf(`{"left":%.2f,"right":%.2f,"top":%.2f,"bottom":%.2f,"min":%g,"max":%g,"log":%t}`,
		l.Min.X, l.Max.X, height-l.Max.Y, height-l.Min.Y, l.xMin, l.xMax, l.Lines.X.Log)
}

func (l *linePlotter) position(x, y float64) vg.Point {
	return vg.Point{X: tenths(l.toX(x)), Y: tenths(l.toY(y))}
}

// path returns the positions of the points that the axes have a place for.
func (l *linePlotter) path(series Series) []vg.Point {
	var path []vg.Point
	for _, point := range series.Points {
		if l.places(point) {
			path = append(path, l.position(point.X, point.Y))
		}
	}
	return path
}

func (l *linePlotter) drawLine(series Series) {
	var stretch []vg.Point
	for _, point := range series.Points {
		if !l.places(point) {
			l.StrokeLines(series.Look.line(), stretch)
			stretch = nil
			continue
		}
		stretch = append(stretch, l.position(point.X, point.Y))
		low, high := point.spread(l.Lines.Y)
		if from, to := l.position(point.X, low), l.position(point.X, high); from != to {
			drawWhisker(l.Canvas, series.Look.colour(), from, to, vg.Point{X: 4})
		}
	}
	l.StrokeLines(series.Look.line(), stretch)
}

// drawSteps draws a series as a solid staircase over the band of its spread.
func (l *linePlotter) drawSteps(series Series) {
	var levels, lows, highs []vg.Point
	flush := func() {
		if !slices.Equal(lows, highs) {
			slices.Reverse(lows)
			l.FillPolygon(tint(series.Look.colour(), 0.18), slices.Compact(append(highs, lows...)))
		}
		l.StrokeLines(draw.LineStyle{Color: series.Look.colour(), Width: 2}, slices.Compact(levels))
		levels, lows, highs = nil, nil, nil
	}
	points := l.thinned(series.Points)
	for i, point := range points {
		if !l.places(point) {
			flush()
			continue
		}
		low, high := point.spread(l.Lines.Y)
		for _, x := range []float64{point.X, points[min(i+1, len(points)-1)].X} {
			levels, lows, highs = append(levels, l.position(x, point.Y)), append(lows, l.position(x, low)), append(highs, l.position(x, high))
		}
	}
	flush()
}

// thinned merges steps that are too narrow to see, which bounds a picture's size. A merged step has
// the last of their values, and a band around all of them.
func (l *linePlotter) thinned(points []Point) []Point {
	const narrowest = 4
	var kept []Point
	for i, point := range points {
		n := len(kept)
		if n == 0 || i == len(points)-1 || !l.places(point) || !l.places(kept[n-1]) || l.toX(point.X)-l.toX(kept[n-1].X) >= narrowest {
			kept = append(kept, point)
			continue
		}
		low, high := kept[n-1].spread(l.Lines.Y)
		otherLow, otherHigh := point.spread(l.Lines.Y)
		kept[n-1] = Point{X: kept[n-1].X, Y: point.Y, Low: min(low, otherLow), High: max(high, otherHigh)}
	}
	return kept
}

// drawMarkers lets series that overlap take turns at the markers, so that each can be seen.
func (l *linePlotter) drawMarkers(group []Series) {
	for turn, series := range group {
		// Markers that would touch are left out, working back from the one that ends the line.
		const apart = 11
		marked, path := vg.Point{X: vg.Length(math.Inf(1))}, l.path(series)
		for i, at := range slices.Backward(path) {
			if (i == len(path)-1 || i%len(group) == turn) && length(at.Sub(marked)) >= apart {
				marked = at
				series.Look.mark(l.Canvas, at)
			}
		}
	}
}

func length(p vg.Point) vg.Length { return vg.Length(math.Hypot(float64(p.X), float64(p.Y))) }

// drawWhisker draws a spread, with a cap that reaches out to both sides at each end.
func drawWhisker(c draw.Canvas, shade color.Color, from, to, reach vg.Point) {
	c.StrokeLines(draw.LineStyle{Color: shade, Width: 1},
		[]vg.Point{from.Sub(reach), from.Add(reach), from, to, to.Sub(reach), to.Add(reach)})
}
