package chart

import "example.com/solvebench/internal/base/display"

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
	const row, thickness, gap, valueWidth, widestName = 32, 18, 8, 72, 140
	const widerFont = 1.15 // room for a system that has none of the fonts asked for
	var nameWidth, longest float64
	for _, bar := range b.Bars {
		nameWidth, longest = max(nameWidth, widerFont*textWidth(fitted(bar.Name, widestName))), max(longest, bar.High)
	}
	c := newCanvas(b.Title, Compact.width(), row*float64(len(b.Bars)))
	zero := c.area.left + nameWidth + gap
	toX := func(seconds float64) float64 { return zero + max(1, (c.area.right-valueWidth-zero)*seconds/longest) }
	for i, bar := range b.Bars {
		y := c.area.top + row*(float64(i)+0.5)
		c.text(xy{c.area.left, y}, ink, leftAligned, fitted(bar.Name, widestName))
		c.fill(bar.Look.colour(), 1, box{zero, y - thickness/2, toX(bar.Seconds), y + thickness/2}.outline()...)
		if low, high := toX(bar.Low), toX(bar.High); high-low >= 1 {
			c.whisker(ink, xy{low, y}, xy{high, y}, xy{0, 4})
		}
		c.text(xy{toX(bar.High) + gap, y}, ink, leftAligned, display.Seconds(bar.Seconds))
	}
	return c.finish()
}
