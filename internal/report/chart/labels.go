package chart

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// endLabels names each line at its end, where there is room. The legend covers the others.
type endLabels []Series

// Plot implements [plot.Plotter].
func (e endLabels) Plot(c draw.Canvas, p *plot.Plot) {
	const height, gap, widest = 16, 8, 140
	var inked []vg.Point
	for _, series := range e {
		inked = append(inked, dotsAlong(series.path(c, p))...)
	}
	for _, series := range e {
		style := aligned(textStyle(Wide.fontSize(), series.Look.colour()), text.XCenter)
		name, path := fitted(style, series.Name, widest), series.path(c, p)
		width := style.Width(name)
		beside := width/2 + gap
		for _, offset := range []vg.Point{
			{Y: height + 2}, {X: beside + 2}, {X: -beside, Y: gap}, {X: beside, Y: gap}, {X: -width / 2, Y: height}, {X: beside, Y: -gap},
		} {
			centre := path[len(path)-1].Add(offset)
			box := boxAround(centre, width+6, height+4)
			covers := func(dot vg.Point) bool { return (&draw.Canvas{Rectangle: box}).Contains(dot) }
			if box.Min.X < c.Min.X || box.Max.X > c.Max.X+margin || slices.ContainsFunc(inked, covers) {
				continue
			}
			c.FillText(style, centre, name)
			inked = append(inked, dotsAlong([]vg.Point{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}, box.Min})...)
			break
		}
	}
}

// dotsAlong returns points on a path, too close together for a label to fit between them.
func dotsAlong(path []vg.Point) []vg.Point {
	const apart = 4
	dots := slices.Clone(path)
	for i := 1; i < len(path); i++ {
		stretch := path[i].Sub(path[i-1])
		for done := vg.Length(apart); done < length(stretch); done += apart {
			dots = append(dots, path[i-1].Add(stretch.Scale(done/length(stretch))))
		}
	}
	return dots
}
