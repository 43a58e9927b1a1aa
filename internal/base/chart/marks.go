package chart

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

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

func (t Tone) colour() color.Color {
	return [...]color.Color{Neutral: muted, Bad: rgb(0xb3261e), Good: rgb(0x006b4a)}[t]
}

// shownMarks returns the marks that lie within the axes.
func (l *linePlotter) shownMarks() []Mark {
	return slices.DeleteFunc(slices.Clone(l.Marks), func(mark Mark) bool {
		return !(l.xMin <= mark.X && mark.X <= l.xMax) || mark.Dot && !l.Lines.Y.places(mark.Y)
	})
}

// drawMarksBehind draws the shading and the upright lines.
func (l *linePlotter) drawMarksBehind() {
	for _, mark := range l.shownMarks() {
		x := tenths(l.toX(mark.X))
		if mark.Span > 0 {
			from := tenths(l.toX(max(l.xMin, mark.X-mark.Span)))
			l.SetColor(tint(mark.Tone.colour(), 0.1))
			l.Fill(vg.Rectangle{Min: vg.Point{X: from, Y: l.Min.Y}, Max: vg.Point{X: x, Y: l.Max.Y}}.Path())
		}
		if !mark.Dot {
			l.StrokeLine2(draw.LineStyle{Color: mark.Tone.colour(), Width: 1, Dashes: []vg.Length{3, 3}}, x, l.Min.Y, x, l.Max.Y)
		}
	}
}

// drawMarksInFront draws the dots and the labels.
func (l *linePlotter) drawMarksInFront() {
	const height, widest = 16, 140
	var taken []vg.Rectangle
	for _, mark := range l.shownMarks() {
		at := vg.Point{X: tenths(l.toX(mark.X)), Y: l.Max.Y}
		if mark.Dot {
			at = l.position(mark.X, mark.Y)
			l.DrawGlyphNoClip(draw.GlyphStyle{Color: mark.Tone.colour(), Radius: 5, Shape: draw.CircleGlyph{}}, at)
		}
		if mark.Label == "" {
			continue
		}
		style := aligned(textStyle(fontSize, mark.Tone.colour()), text.XCenter)
		label := fitted(style, mark.Label, widest)
		width := style.Width(label)
		left, right, above := -width/2-4, width/2+6, vg.Length(0.8*height)
		for _, offset := range []vg.Point{{X: left, Y: above}, {X: right, Y: above}, {X: left, Y: -above}, {X: right, Y: -above}} {
			box := boxAround(at.Add(offset), width, height)
			if l.ContainsX(box.Min.X) && l.ContainsX(box.Max.X) && box.Min.Y >= l.Min.Y &&
				!slices.ContainsFunc(taken, func(other vg.Rectangle) bool { return intersect(box, other) }) {
				l.FillText(style, at.Add(offset), label)
				taken = append(taken, box)
				break
			}
		}
	}
}

func intersect(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}
