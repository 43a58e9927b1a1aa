package chart

import (
	"gonum.org/v1/plot/vg"

	"example.com/solvebench/internal/base/display"
)

// Bars sets times side by side, on a linear scale from zero.
type Bars struct {
	Title string
	Bars  []Bar
}

// Bar is a time in seconds, above zero, with its spread.
type Bar struct {
	Name               string
	Look               Look
	Seconds, Low, High float64
}

// Draw lays the bars out in the compact format.
func (b Bars) Draw() SVG {
	const row, thickness, gap, valueWidth, widestName vg.Length = 32, 18, 8, 72, 140
	const widerFont = 1.15 // room for a system that has none of the fonts asked for
	style := textStyle(fontSize, ink)
	var nameWidth vg.Length
	var longest float64
	for _, bar := range b.Bars {
		nameWidth, longest = max(nameWidth, widerFont*style.Width(fitted(style, bar.Name, widestName))), max(longest, bar.High)
	}
	s := newSheet(b.Title, compactWidth, row*vg.Length(len(b.Bars)))
	zero := s.Min.X + nameWidth + gap
	toX := func(seconds float64) vg.Length {
		return zero + max(1, (s.Max.X-valueWidth-zero)*vg.Length(seconds/longest))
	}
	for i, bar := range b.Bars {
		y := s.Max.Y - row*(vg.Length(i)+0.5)
		s.FillText(style, vg.Point{X: s.Min.X, Y: y}, fitted(style, bar.Name, widestName))
		s.fillBox(vg.Rectangle{Min: vg.Point{X: zero, Y: y - thickness/2}, Max: vg.Point{X: toX(bar.Seconds), Y: y + thickness/2}}, bar.Look.colour())
		if low, high := toX(bar.Low), toX(bar.High); high-low >= 1 {
			drawWhisker(s.Canvas, ink, vg.Point{X: low, Y: y}, vg.Point{X: high, Y: y}, vg.Point{Y: 4})
		}
		s.FillText(style, vg.Point{X: toX(bar.High) + gap, Y: y}, display.Seconds(bar.Seconds))
	}
	return s.finish()
}
