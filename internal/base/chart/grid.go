package chart

import (
	"fmt"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Grid is a map of light and dark cells in rows of any length, both counted from 1.
type Grid struct {
	Title, RowLabel, ColumnLabel string
	Light, Dark                  string   // what the cells mean
	Rows                         [][]bool // true for a dark cell
}

var lightCell = rgb(0xbfdcf2)

// Draw turns the rows upright in the compact format, where only the height has room for them.
func (g Grid) Draw(format Format) SVG {
	longest := 0
	for _, row := range g.Rows {
		longest = max(longest, len(row))
	}
	p := newPlot()
	rows, columns, x, y, height := &p.Y, &p.X, g.ColumnLabel, g.RowLabel, vg.Length(400)
	if format == Compact {
		rows, columns, x, y, height = columns, rows, y, x, 1400
	}
	cells := &gridCells{rows: g.Rows, upright: format == Compact}
	p.Add(cells)
	spanCells(rows, len(g.Rows))
	spanCells(columns, longest)
	s := newSheet(g.Title, format.width(), height)
	p.Draw(labelAxes(draw.Crop(s.Canvas, 0, 0, 0, -legendRow-margin), x, y))
	at := vg.Point{X: s.Min.X + 8, Y: s.Max.Y - legendRow/2}
	for _, key := range []struct {
		shade color.Color
		name  string
	}{{lightCell, g.Light}, {ink, g.Dark}} {
		style := textStyle(fontSize, ink)
		s.fillBox(boxAround(at, 16, 16), key.shade)
		s.FillText(style, at.Add(vg.Point{X: 14}), key.name)
		at.X += style.Width(key.name) + 48
	}
	return s.finish(attribute{"data-cells", cells.layout(s)})
}

// spanCells scales an axis so that it ends with the last of so many cells.
func spanCells(axis *plot.Axis, cells int) {
	Axis{}.span(axis, 0, float64(cells), 11)
	axis.Max = float64(cells) + 0.5
}

type gridCells struct {
	rows    [][]bool
	upright bool
	// origin is the centre of the cell in row 0 and column 0, and next that of row 1 and column 1.
	origin, next vg.Point
}

// layout tells a page's script where the cells lie, in SVG's coordinates, in which y goes down.
func (g *gridCells) layout(s sheet) string {
	_, height := s.svg.Size()
	step := g.next.Sub(g.origin)
	row, column := fmt.Sprintf("[0,%.4f]", -step.Y), fmt.Sprintf("[%.4f,0]", step.X)
	if g.upright {
		row, column = column, row
	}
	return fmt.Sprintf(`{"origin":[%.2f,%.2f],"size":%s,"total":%s}`, g.origin.X, height-g.origin.Y, row, column)
}

// Plot implements [plot.Plotter].
func (g *gridCells) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	g.origin, g.next = vg.Point{X: toX(0), Y: toY(0)}, vg.Point{X: toX(1), Y: toY(1)}
	corner := func(row, column float64) vg.Point {
		if g.upright {
			row, column = column, row
		}
		return vg.Point{X: tenths(toX(column)), Y: tenths(toY(row))}
	}
	fill := func(row, first, last int, shade color.Color) {
		c.SetColor(shade)
		c.Fill(vg.Rectangle{
			Min: corner(float64(row)-0.42, float64(first)-0.5),
			Max: corner(float64(row)+0.42, float64(last)+0.5),
		}.Path())
	}
	for i, row := range g.rows {
		fill(i+1, 1, len(row), lightCell)
		for j := 0; j < len(row); j++ {
			first := j
			for j < len(row) && row[j] {
				j++
			}
			if j > first {
				fill(i+1, first+1, j, ink)
			}
		}
	}
}
