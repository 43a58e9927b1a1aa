package chart

import (
	"iter"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// drawEndLabels names each line at its end, where there is room. The legend covers the others.
func (l *linePlotter) drawEndLabels() {
	const height, widest = 18, 140
	var inked, ends []vg.Point
	var drawn []Series
	for _, series := range l.Series {
		if path := l.path(series); len(path) > 0 {
			drawn, inked, ends = append(drawn, series), append(inked, dotsAlong(path)...), append(ends, path[len(path)-1])
		}
	}
	room := draw.Crop(l.Canvas, 0, margin, 0, margin)
	for i, series := range drawn {
		style := aligned(textStyle(fontSize, series.Look.colour()), text.XCenter)
		name, end := fitted(style, series.Name, widest), ends[i]
		for touch, box := range placesAround(end, style.Width(name)+8, height) {
			covers := (&draw.Canvas{Rectangle: box}).Contains
			misleads := func(other vg.Point) bool { return distanceTo(box, other)+2 < distanceTo(box, end) }
			if !room.Contains(box.Min) || !room.Contains(box.Max) || slices.ContainsFunc(inked, covers) || slices.ContainsFunc(ends, misleads) {
				continue
			}
			l.FillText(style, box.Min.Add(box.Max).Scale(0.5), name)
			if length(touch.Sub(end)) > 1.5*nearest {
				l.StrokeLines(draw.LineStyle{Color: style.Color, Width: 0.7}, []vg.Point{end, touch})
			}
			inked = append(inked, dotsAlong([]vg.Point{end, touch, box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}, box.Min})...)
			break
		}
	}
}

func distanceTo(box vg.Rectangle, p vg.Point) vg.Length {
	return length(vg.Point{X: max(box.Min.X-p.X, 0, p.X-box.Max.X), Y: max(box.Min.Y-p.Y, 0, p.Y-box.Max.Y)})
}

const nearest vg.Length = 7

// placesAround yields boxes for a label, the closest first, each with the point where it faces end.
func placesAround(end vg.Point, width, height vg.Length) iter.Seq2[vg.Point, vg.Rectangle] {
	return func(yield func(vg.Point, vg.Rectangle) bool) {
		for distance := nearest; distance < 7*nearest; distance += nearest {
			for _, way := range []vg.Point{{X: -1, Y: 1}, {X: 1}, {Y: 1}, {X: -1}, {X: 1, Y: 1}, {X: 1, Y: -1}} {
				touch := end.Add(way.Scale(distance / length(way)))
				if !yield(touch, boxAround(touch.Add(vg.Point{X: way.X * width / 2, Y: way.Y * height / 2}), width, height)) {
					return
				}
			}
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
