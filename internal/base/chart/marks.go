package chart

import "slices"

// Mark draws attention to a place on the X axis: as a dashed upright line, or as a dot at height Y.
type Mark struct {
	X, Y float64
	Dot  bool
	// Span, if set, shades the axis from X-Span to X.
	Span float64
	// Label is drawn where it has room, with the earlier marks first. Keep it to a word or two.
	Label string
	Tone  Tone
}

// Tone is the colour of a mark.
type Tone int

const (
	Neutral Tone = iota
	Bad
	Good
)

func (t Tone) colour() colour {
	return [...]colour{Neutral: muted, Bad: "#b3261e", Good: "#006b4a"}[t]
}

// shownMarks returns the marks that lie within the axes.
func (p plot) shownMarks() []Mark {
	return slices.DeleteFunc(slices.Clone(p.Marks), func(mark Mark) bool {
		return !(p.x.low <= mark.X && mark.X <= p.x.high) || mark.Dot && !p.Y.places(mark.Y)
	})
}

// drawMarksBehind draws the shading and the upright lines.
func (p plot) drawMarksBehind() {
	for _, mark := range p.shownMarks() {
		x := p.toX(mark.X)
		if mark.Span > 0 {
			p.fill(mark.Tone.colour(), 0.1, box{p.toX(max(p.x.low, mark.X-mark.Span)), p.top, x, p.bottom}.outline()...)
		}
		if !mark.Dot {
			p.stroke(pen{mark.Tone.colour(), 1, "3 3"}, xy{x, p.bottom}, xy{x, p.top})
		}
	}
}

// drawMarksInFront draws the dots and the labels.
func (p plot) drawMarksInFront() {
	const height, widest = 16, 140
	room := box{p.left, 0, p.right, p.bottom}
	var taken []box
	for _, mark := range p.shownMarks() {
		at := xy{p.toX(mark.X), p.top}
		if mark.Dot {
			at = p.at(mark.X, mark.Y)
			p.marker(marker{corners: 16, radius: 5}, mark.Tone.colour(), at)
		}
		if mark.Label == "" {
			continue
		}
		label := fitted(mark.Label, widest)
		width := textWidth(label)
		left, right, below := -width/2-4, width/2+6, 0.8*height
		for _, offset := range []xy{{left, -below}, {right, -below}, {left, below}, {right, below}} {
			if place := boxAround(at.plus(offset), width, height); room.contains(place) && !slices.ContainsFunc(taken, place.overlaps) {
				p.text(place.centre(), mark.Tone.colour(), centred, label)
				taken = append(taken, place)
				break
			}
		}
	}
}
