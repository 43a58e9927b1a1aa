package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize/english"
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
func (l Lines) extent() (least, most xy) {
	least, most = xy{math.Inf(1), math.Inf(1)}, xy{math.Inf(-1), math.Inf(-1)}
	for _, series := range l.Series {
		for _, point := range series.Points {
			if low, high := point.spread(l.Y); l.places(point) {
				least = xy{min(least.x, point.X), min(least.y, point.Y, low)}
				most = xy{max(most.x, point.X), max(most.y, point.Y, high)}
			}
		}
	}
	if least.x > most.x {
		return xy{1, 1}, xy{1, 1}
	}
	return least, most
}

// Draw returns the chart as one picture. The legend is under a compact chart and beside a wider one.
func (l Lines) Draw(format Format) SVG {
	var c *canvas
	var area box
	switch format {
	case Strip:
		c = newUntitledCanvas(l.Title, format.width(), 170)
		area = box{4, margin + 4, c.area.right, c.size.y - 2}
	case Compact:
		const plotHeight = 300
		c = newCanvas(l.Title, format.width(), plotHeight+margin+legendRow*float64((len(l.Series)+1)/2))
		area = box{margin, c.area.top, c.area.right - 4, c.area.top + plotHeight}
		l.drawLegend(c, box{3 * margin, area.bottom + margin, c.area.right, c.area.bottom}, 2)
	default:
		const legendWidth = 160
		plotHeight := map[Format]float64{Medium: 290, Wide: 400}[format]
		c = newCanvas(l.Title, format.width(), max(plotHeight, legendRow*float64(len(l.Series))))
		area = box{margin, c.area.top, c.area.right - legendWidth - margin, c.area.bottom}
		l.drawLegend(c, box{area.right + margin, area.top, c.area.right, area.bottom}, 1)
	}
	const labelWidth, labelHeight = 45, 32
	least, most := l.extent()
	x := l.X.span(least.x, most.x, min(9, int(area.width()/labelWidth)))
	y := l.Y.span(least.y, most.y, min(11, int(area.height()/labelHeight)))
	p := plot{l, c, c.axes(area, x, y, true)}
	p.draw()
	if format == Wide {
		p.drawEndLabels()
	}
	// A page's script places its cursor by the frame.
	return c.finish(attribute("data-format", format.String()), attribute("data-frame", fmt.Sprintf(
		`{"left":%.2f,"right":%.2f,"top":%.2f,"bottom":%.2f,"min":%g,"max":%g,"log":%t}`, p.left, p.right, p.top, p.bottom, x.low, x.high, x.Log)))
}

func (l Lines) drawLegend(c *canvas, area box, columns int) {
	rows, width := (len(l.Series)+columns-1)/columns, area.width()/float64(columns)
	for i, series := range l.Series {
		at := xy{area.left + width*float64(i/rows), area.top + legendRow*(float64(i%rows)+0.5)}
		c.key(at, series.Look.pen(), fitted(series.Name, width-keyIndent))
		c.marker(series.Look.marker(), series.Look.colour(), at.plus(xy{keyLine / 2, 0}))
	}
}

// HiddenNotes returns a sentence for each group of lines that hide each other.
func (l Lines) HiddenNotes() (notes []string) {
	for _, group := range l.overlapping() {
		var names []string
		for _, series := range group {
			names = append(names, series.Name)
		}
		if len(names) > 1 {
			notes = append(notes, "The lines of "+english.WordSeries(names, "and")+" hide each other for much of their length.")
		}
	}
	return notes
}

// overlapping puts every series in one group, with those that it hides or is hidden by.
func (l Lines) overlapping() [][]Series {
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
			if math.Abs(height(point.Y)-height(other.Y)) <= lineWidth*(height(most.y)-height(least.y)) {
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
