package chart

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Lines is a quantity against a size. The quantity has a log axis. So has the size, unless all
// sizes are small: growth is exponential there, which a linear size shows as a straight line.
type Lines struct {
	Title, XLabel, YLabel string
	Unit                  Unit
	Series                []Series // at least one
}

// Series is one line, of at least one point, in ascending order of X.
type Series struct {
	Name   string
	Look   Look
	Points []Point
}

// Point is a value Y with its spread from Low to High. All four numbers are above zero.
type Point struct{ X, Y, Low, High float64 }

// LogX tells whether the size has a log axis.
func (l Lines) LogX() bool {
	const largestLinear = 64
	_, most := l.extent()
	return most.X > largestLinear
}

func (l Lines) extent() (least, most plotter.XY) {
	least = plotter.XY{X: math.Inf(1), Y: math.Inf(1)}
	for _, series := range l.Series {
		for _, point := range series.Points {
			least = plotter.XY{X: min(least.X, point.X), Y: min(least.Y, point.Low)}
			most = plotter.XY{X: max(most.X, point.X), Y: max(most.Y, point.High)}
		}
	}
	return least, most
}

const legendRow vg.Length = 23

// Draw puts the legend beside a wide chart and under a compact one.
func (l Lines) Draw(format Format) SVG {
	const legendWidth = 160
	if format == Wide {
		s := newSheet(l.Title, wideWidth, max(400, legendRow*vg.Length(len(l.Series))))
		l.drawPlot(draw.Crop(s.Canvas, 0, -legendWidth-2*margin, 0, 0), format)
		l.drawLegend(draw.Crop(s.Canvas, s.Size().X-legendWidth, 0, 0, 0), format, 1)
		return s.finish()
	}
	const plotHeight = 300
	legendHeight := legendRow*vg.Length((len(l.Series)+1)/2) + margin
	s := newSheet(l.Title, compactWidth, plotHeight+legendHeight)
	l.drawPlot(draw.Crop(s.Canvas, 0, -4, legendHeight, 0), format)
	l.drawLegend(draw.Crop(s.Canvas, 2*margin, 0, 0, -plotHeight-margin), format, 2)
	return s.finish()
}

func (l Lines) drawPlot(c draw.Canvas, format Format) {
	xLabel := l.XLabel
	if l.LogX() {
		xLabel += " (log scale)"
	}
	p := newPlot(format)
	grid := plotter.NewGrid()
	grid.Horizontal, grid.Vertical = draw.LineStyle{Color: rule, Width: 1}, draw.LineStyle{Color: rule, Width: 1}
	p.Add(grid)
	for _, group := range l.Coinciding() {
		p.Add(group)
	}
	if format == Wide {
		p.Add(endLabels(l.Series))
	}
	least, most := l.extent()
	setLog(&p.Y, l.Unit, least.Y, most.Y, 11)
	if l.LogX() {
		setLog(&p.X, Count, least.X, most.X, 9)
	} else {
		setLinear(&p.X, most.X, 9)
	}
	p.Draw(labelAxes(c, format, xLabel, l.YLabel+" (log scale)"))
}

// Group is series that run along the same line, as far as each goes.
type Group []Series

// Coinciding puts every series in one group.
func (l Lines) Coinciding() []Group {
	var groups []Group
	for _, series := range l.Series {
		i := slices.IndexFunc(groups, func(group Group) bool {
			return !slices.ContainsFunc(group, func(other Series) bool {
				shared := min(len(series.Points), len(other.Points))
				return !slices.Equal(series.Points[:shared], other.Points[:shared])
			})
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], series)
	}
	return groups
}

// Plot implements [plot.Plotter]. The series take turns at the markers, so that each can be seen.
func (g Group) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	for _, series := range g {
		for _, point := range series.Points {
			if x, low, high := tenths(toX(point.X)), tenths(toY(point.Low)), tenths(toY(point.High)); high > low {
				drawWhisker(c, series.Look.colour(), vg.Point{X: x, Y: low}, vg.Point{X: x, Y: high}, vg.Point{X: 4})
			}
		}
		c.StrokeLines(series.Look.line(), series.path(c, p))
	}
	for turn, series := range g {
		// Markers that would touch are left out, working back from the one that ends the line.
		const apart = 11
		marked, path := vg.Point{X: vg.Length(math.Inf(1))}, series.path(c, p)
		for i, at := range slices.Backward(path) {
			if (i == len(path)-1 || i%len(g) == turn) && length(at.Sub(marked)) >= apart {
				marked = at
				series.Look.mark(c, at)
			}
		}
	}
}

func (s Series) path(c draw.Canvas, p *plot.Plot) []vg.Point {
	toX, toY := p.Transforms(&c)
	path := make([]vg.Point, len(s.Points))
	for i, point := range s.Points {
		path[i] = vg.Point{X: tenths(toX(point.X)), Y: tenths(toY(point.Y))}
	}
	return path
}

func length(p vg.Point) vg.Length { return vg.Length(math.Hypot(float64(p.X), float64(p.Y))) }

// drawWhisker draws a spread, with a cap that reaches out to both sides at each end.
func drawWhisker(c draw.Canvas, shade color.Color, from, to, reach vg.Point) {
	c.StrokeLines(draw.LineStyle{Color: shade, Width: 1},
		[]vg.Point{from.Sub(reach), from.Add(reach), from, to, to.Sub(reach), to.Add(reach)})
}

func (l Lines) drawLegend(c draw.Canvas, format Format, columns int) {
	rows := (len(l.Series) + columns - 1) / columns
	width := c.Size().X / vg.Length(columns)
	style := textStyle(format.fontSize(), ink)
	for i, series := range l.Series {
		at := vg.Point{X: c.Min.X + width*vg.Length(i/rows), Y: c.Max.Y - legendRow*(vg.Length(i%rows)+0.5)}
		series.Look.sample(c, at)
		at.X += sampleWidth + 8
		c.FillText(style, at, fitted(style, series.Name, width-sampleWidth-8))
	}
}
