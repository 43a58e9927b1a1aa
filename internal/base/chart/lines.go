package chart

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Lines is a line chart.
type Lines struct {
	Title  string
	X, Y   Axis
	Series []Series
	Marks  []Mark
	// Steps holds each value up to the next point, and draws its spread as a band.
	Steps bool
}

// Series is one line, with its points in ascending order of X.
type Series struct {
	Name   string
	Look   Look
	Points []Point
}

// Point is a value Y, with a spread from Low to High if those differ. A point that the axes have no
// place for, such as NaN, or zero on a log axis, leaves a gap in its line.
type Point struct {
	X, Y, Low, High float64
	// Text, if set, replaces Y and its spread in the readout.
	Text string
}

// spread returns the ends of a point's spread, or its value twice if the axis cannot show them.
func (p Point) spread(y Axis) (low, high float64) {
	if p.Low < p.High && y.places(p.Low) && y.places(p.High) {
		return p.Low, p.High
	}
	return p.Y, p.Y
}

func (l Lines) places(p Point) bool { return l.X.places(p.X) && l.Y.places(p.Y) }

// extent returns the corners of the box around all that is drawn.
func (l Lines) extent() (least, most plotter.XY) {
	least, most = plotter.XY{X: math.Inf(1), Y: math.Inf(1)}, plotter.XY{X: math.Inf(-1), Y: math.Inf(-1)}
	for _, series := range l.Series {
		for _, point := range series.Points {
			if low, high := point.spread(l.Y); l.places(point) {
				least = plotter.XY{X: min(least.X, point.X), Y: min(least.Y, point.Y, low)}
				most = plotter.XY{X: max(most.X, point.X), Y: max(most.Y, point.Y, high)}
			}
		}
	}
	if least.X > most.X {
		return plotter.XY{X: 1, Y: 1}, plotter.XY{X: 1, Y: 1}
	}
	return least, most
}

const legendRow vg.Length = 23

// Draw returns the chart as one picture. The legend is under a compact chart and beside a wider one.
func (l Lines) Draw(format Format) SVG {
	const legendWidth = 160
	rows := vg.Length(len(l.Series))
	var s sheet
	var area draw.Canvas
	switch format {
	case Strip:
		s = newUntitledSheet(l.Title, format.width(), 170)
		area = draw.Crop(s.Canvas, -margin+4, 0, -margin+2, -4)
	case Compact:
		const plotHeight = 300
		legendHeight := legendRow*vg.Length((len(l.Series)+1)/2) + margin
		s = newSheet(l.Title, format.width(), plotHeight+legendHeight)
		area = draw.Crop(s.Canvas, 0, -4, legendHeight, 0)
		l.drawLegend(draw.Crop(s.Canvas, 2*margin, 0, 0, -plotHeight-margin), 2)
	default:
		plotHeight := map[Format]vg.Length{Medium: 290, Wide: 400}[format]
		s = newSheet(l.Title, format.width(), max(plotHeight, legendRow*rows))
		area = draw.Crop(s.Canvas, 0, -legendWidth-margin, 0, 0)
		l.drawLegend(draw.Crop(s.Canvas, s.Size().X-legendWidth, 0, 0, 0), 1)
	}
	frame := l.drawPlot(area, format)
	return s.finish(attribute{"data-format", format.String()}, attribute{"data-frame", frame.describe(s)})
}

// drawPlot draws the axes and all that is between them.
func (l Lines) drawPlot(c draw.Canvas, format Format) *linePlotter {
	p := newPlot()
	grid := plotter.NewGrid()
	grid.Horizontal, grid.Vertical = draw.LineStyle{Color: rule, Width: 1}, draw.LineStyle{Color: rule, Width: 1}
	lines := &linePlotter{Lines: l, endLabels: format == Wide}
	p.Add(grid, lines)
	const labelWidth, labelHeight = 45, 32
	least, most := l.extent()
	l.X.span(&p.X, least.X, most.X, min(9, int(c.Size().X/labelWidth)))
	l.Y.span(&p.Y, least.Y, most.Y, min(11, int(c.Size().Y/labelHeight)))
	p.Draw(labelAxes(c, l.X.caption(), l.Y.caption()))
	return lines
}

func (l Lines) drawLegend(c draw.Canvas, columns int) {
	rows := (len(l.Series) + columns - 1) / columns
	width := c.Size().X / vg.Length(columns)
	style := textStyle(fontSize, ink)
	for i, series := range l.Series {
		at := vg.Point{X: c.Min.X + width*vg.Length(i/rows), Y: c.Max.Y - legendRow*(vg.Length(i%rows)+0.5)}
		series.Look.sample(c, at)
		at.X += sampleWidth + 8
		c.FillText(style, at, fitted(style, series.Name, width-sampleWidth-8))
	}
}

// Overlapping puts every series in one group, with those that it hides or is hidden by.
func (l Lines) Overlapping() [][]Series {
	var groups [][]Series
	for _, series := range l.Series {
		i := slices.IndexFunc(groups, func(group []Series) bool {
			return slices.ContainsFunc(group, func(other Series) bool { return l.overlap(series, other) })
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], series)
	}
	return groups
}

// overlap reports whether two series are within a line's width of each other at most of the places
// where both have a point.
func (l Lines) overlap(a, b Series) bool {
	const lineWidth = 0.01 // as a share of the chart's height
	height := func(y float64) float64 {
		if l.Y.Log {
			return math.Log(y)
		}
		return y
	}
	least, most := l.extent()
	shared, hidden := 0, 0
	for _, point := range a.Points {
		if other, found := b.at(point.X); found && l.places(point) && l.places(other) {
			shared++
			if math.Abs(height(point.Y)-height(other.Y)) <= lineWidth*(height(most.Y)-height(least.Y)) {
				hidden++
			}
		}
	}
	return 2*hidden > shared
}

// at returns the series' point at x, if it has one.
func (s Series) at(x float64) (Point, bool) {
	i, found := slices.BinarySearchFunc(s.Points, x, func(p Point, x float64) int { return cmp.Compare(p.X, x) })
	if !found {
		return Point{}, false
	}
	return s.Points[i], true
}
