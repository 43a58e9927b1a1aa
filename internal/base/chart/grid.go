package chart

import (
	"fmt"
	"slices"
)

// Grid is a map of light and dark cells in rows of any length, both counted from 1.
type Grid struct {
	Title, RowLabel, ColumnLabel string
	Light, Dark                  string   // what the cells mean
	Rows                         [][]bool // true for a dark cell
}

const lightCell colour = "#bfdcf2"

// Draw turns the rows upright in the compact format, where only the height has room for them.
func (g Grid) Draw(format Format) SVG {
	longest := 0
	for _, row := range g.Rows {
		longest = max(longest, len(row))
	}
	x, y, height := cellScale(g.ColumnLabel, longest), cellScale(g.RowLabel, len(g.Rows)), 400.0
	if format == Compact {
		x, y, height = y, x, 1400
	}
	c := newCanvas(g.Title, format.width(), height)
	f := c.axes(box{c.area.left, c.area.top + legendRow + margin, c.area.right, c.area.bottom}, x, y, false)
	at := func(row, column float64) xy {
		if format == Compact {
			return f.at(row, column)
		}
		return f.at(column, row)
	}
	// fill draws the cells [from:to] of the row with index i.
	fill := func(shade colour, i, from, to int) {
		const halfThickness = 0.42
		a, b := at(float64(i+1)-halfThickness, float64(from)+0.5), at(float64(i+1)+halfThickness, float64(to)+0.5)
		c.fill(shade, 1, box{a.x, a.y, b.x, b.y}.outline()...)
	}
	for i, row := range g.Rows {
		fill(lightCell, i, 0, len(row))
		for j := 0; j < len(row); j++ {
			first := j
			for j < len(row) && row[j] {
				j++
			}
			if j > first {
				fill(ink, i, first, j)
			}
		}
	}
	key := xy{c.area.left + 8, c.area.top + legendRow/2}
	for i, name := range []string{g.Light, g.Dark} {
		c.fill([]colour{lightCell, ink}[i], 1, boxAround(key, 16, 16).outline()...)
		c.text(key.plus(xy{14, 0}), ink, leftAligned, name)
		key.x += textWidth(name) + 48
	}
	// A page's script finds a cell from the centre of cell (0, 0), and the steps to the next row and column.
	origin := at(0, 0)
	row, column := at(1, 0).minus(origin), at(0, 1).minus(origin)
	return c.finish(attribute("data-cells", fmt.Sprintf(`{"origin":[%.2f,%.2f],"size":[%.4f,%.4f],"total":[%.4f,%.4f]}`,
		origin.x, origin.y, row.x, row.y, column.x, column.y)))
}

// cellScale returns a scale that ends with the last of so many cells.
func cellScale(label string, cells int) scale {
	s := Axis{Label: label}.span(0, float64(cells), 11)
	s.high = float64(cells) + 0.5
	s.Ticks = slices.DeleteFunc(s.Ticks, func(t Tick) bool { return t.Value > s.high })
	return s
}
