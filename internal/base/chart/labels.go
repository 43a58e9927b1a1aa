package chart

import (
	"iter"
	"slices"
)

// drawEndLabels names each line at its end, where there is room. The legend covers the others.
func (p plot) drawEndLabels() {
	const height, widest = 18, 140
	var inked, ends []xy
	var drawn []Series
	for _, series := range p.Series {
		if path := p.path(series); len(path) > 0 {
			drawn, inked, ends = append(drawn, series), append(inked, dotsAlong(path...)...), append(ends, path[len(path)-1])
		}
	}
	room := box{p.left, p.top - margin, p.right + margin, p.bottom}
	for i, series := range drawn {
		name, end := fitted(series.Name, widest), ends[i]
		for touch, place := range placesAround(end, textWidth(name)+8, height) {
			covers := func(dot xy) bool { return place.distance(dot) == 0 }
			misleads := func(other xy) bool { return place.distance(other)+2 < place.distance(end) }
			if !room.contains(place) || slices.ContainsFunc(inked, covers) || slices.ContainsFunc(ends, misleads) {
				continue
			}
			p.text(place.centre(), series.Look.colour(), centred, name)
			if touch.minus(end).length() > 1.5*nearest {
				p.stroke(pen{colour: series.Look.colour(), width: 0.7}, end, touch)
			}
			inked = slices.Concat(inked, dotsAlong(end, touch), dotsAlong(place.outline()...))
			break
		}
	}
}

// nearest is the least distance between the end of a line and its label.
const nearest = 7.0

// placesAround yields boxes for a label, the closest first, each with the point where it faces end.
func placesAround(end xy, width, height float64) iter.Seq2[xy, box] {
	return func(yield func(xy, box) bool) {
		for distance := nearest; distance < 7*nearest; distance += nearest {
			for _, way := range []xy{{-1, -1}, {1, 0}, {0, -1}, {-1, 0}, {1, -1}, {1, 1}} {
				touch := end.plus(way.times(distance / way.length()))
				if !yield(touch, boxAround(touch.plus(xy{way.x * width / 2, way.y * height / 2}), width, height)) {
					return
				}
			}
		}
	}
}

// dotsAlong returns points on a path, too close together for a label to fit between them.
func dotsAlong(path ...xy) []xy {
	const apart = 4.0
	dots := slices.Clone(path)
	for i := 1; i < len(path); i++ {
		step := path[i].minus(path[i-1])
		for done := apart; done < step.length(); done += apart {
			dots = append(dots, path[i-1].plus(step.times(done/step.length())))
		}
	}
	return dots
}
