// Package chart draws line charts, bar charts, diagrams and maps of cells. Numbers and names go in,
// and SVG comes out. Each picture has its own white background, so that it reads the same in a page,
// in a file and on a slide. Lengths are in SVG's own units, and y goes down.
//
// [Lines] is the line chart of every page. [Lines.HTML] draws it in three formats, of which [Style]
// shows the one that fits, and [Script] adds a readout that follows a mouse, a finger or the arrow keys.
package chart

import (
	"fmt"
	"html"
	"math"
	"strings"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
)

// SVG is a whole picture, in which all text is escaped. It can stand in a page or in a file.
type SVG string

// Format is the room that a picture is laid out for.
type Format int

const (
	Compact Format = iota // a phone, or half of a wide page
	Medium                // a tablet, or a page with large text
	Wide                  // a slide
	Strip                 // one of many line charts on a page, without a title or a legend
)

func (f Format) String() string {
	return [...]string{Compact: "compact", Medium: "medium", Wide: "wide", Strip: "strip"}[f]
}

func (f Format) width() float64 {
	return [...]float64{Compact: 440, Medium: 680, Wide: 920, Strip: 420}[f]
}

const margin = 12

// xy is a position, or the step from one position to another.
type xy struct{ x, y float64 }

func (p xy) plus(q xy) xy       { return xy{p.x + q.x, p.y + q.y} }
func (p xy) minus(q xy) xy      { return xy{p.x - q.x, p.y - q.y} }
func (p xy) times(k float64) xy { return xy{p.x * k, p.y * k} }
func (p xy) length() float64    { return math.Hypot(p.x, p.y) }

// String rounds to tenths, since further digits would only swell the file.
func (p xy) String() string {
	return fmt.Sprintf("%g %g", math.Round(10*p.x)/10, math.Round(10*p.y)/10)
}

type box struct{ left, top, right, bottom float64 }

func boxAround(centre xy, width, height float64) box {
	return box{centre.x - width/2, centre.y - height/2, centre.x + width/2, centre.y + height/2}
}

func (b box) width() float64  { return b.right - b.left }
func (b box) height() float64 { return b.bottom - b.top }
func (b box) centre() xy      { return xy{(b.left + b.right) / 2, (b.top + b.bottom) / 2} }

// outline returns a closed path around the box.
func (b box) outline() []xy {
	return []xy{{b.left, b.top}, {b.right, b.top}, {b.right, b.bottom}, {b.left, b.bottom}, {b.left, b.top}}
}

// distance is 0 for a position inside the box.
func (b box) distance(p xy) float64 {
	return xy{max(b.left-p.x, 0, p.x-b.right), max(b.top-p.y, 0, p.y-b.bottom)}.length()
}

func (b box) contains(c box) bool {
	return b.left <= c.left && c.right <= b.right && b.top <= c.top && c.bottom <= b.bottom
}

func (b box) overlaps(c box) bool {
	return b.left < c.right && c.left < b.right && b.top < c.bottom && c.top < b.bottom
}

// canvas is a picture being drawn.
type canvas struct {
	area  box // inside the margins and below the title
	size  xy
	title string
	body  strings.Builder
}

// newUntitledCanvas returns a canvas whose title only a screen reader gets. The height is that of its area.
func newUntitledCanvas(title string, width, height float64) *canvas {
	return &canvas{area: box{margin, margin, width - margin, margin + height}, size: xy{width, height + 2*margin}, title: title}
}

func newCanvas(title string, width, height float64) *canvas {
	const titleHeight, boldWidth = 40, 1.16 // how much wider than other text a title is
	c := newUntitledCanvas(title, width, height+titleHeight-margin)
	c.text(xy{margin, titleHeight / 2}, ink, `font-size="16" font-weight="bold"`, fitted(title, c.area.width()/boldWidth))
	c.area.top = titleHeight
	return c
}

// pen is the style of a line.
type pen struct {
	colour colour
	width  float64
	dashes string // as in SVG's stroke-dasharray; empty for a solid line
}

// stroke draws a line through the positions.
func (c *canvas) stroke(p pen, path ...xy) {
	if len(path) > 1 {
		c.strokePath(p, pathData(path))
	}
}

// strokePath draws SVG path data.
func (c *canvas) strokePath(p pen, data string) {
	fmt.Fprintf(&c.body, `<path d="%s" stroke="%s" stroke-width="%g"%s/>`+"\n", data, p.colour, p.width, attribute("stroke-dasharray", p.dashes))
}

// fill draws a polygon. What is behind it shows through unless the opacity is 1.
func (c *canvas) fill(shade colour, opacity float64, corners ...xy) {
	fmt.Fprintf(&c.body, `<path d="%s" fill="%s" opacity="%g"/>`+"\n", pathData(corners), shade, opacity)
}

// whisker draws a spread, with a cap that reaches out to both sides at each end.
func (c *canvas) whisker(shade colour, from, to, reach xy) {
	c.stroke(pen{colour: shade, width: 1}, from.minus(reach), from.plus(reach), from, to, to.minus(reach), to.plus(reach))
}

func pathData(path []xy) string {
	positions := make([]string, len(path))
	for i, at := range path {
		positions[i] = at.String()
	}
	return "M" + strings.Join(positions, "L")
}

// headerEnd ends the svg tag of every picture that any release has drawn. The fonts have equal
// widths, and nearly every system has one of them.
const headerEnd = `font-family="Liberation Sans,Arial,Helvetica,sans-serif" stroke-linejoin="round">`

// CheckReplaceable returns an error if writing a picture to path would destroy a file that is not one.
func CheckReplaceable(path string) error {
	return files.CheckReplaceable(path, "a chart of solvebench", headerEnd)
}

// finish returns the picture. The attributes, from [attribute], go on its svg element.
func (c *canvas) finish(attributes ...string) SVG {
	return SVG(fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%.0[1]f" height="%.0[2]f" viewBox="0 0 %.0[1]f %.0[2]f" `+
		`role="img" fill="none"%[3]s%[4]s font-size="%[5]d" `+headerEnd+"\n"+`<rect width="100%%" height="100%%" rx="8" fill="#fff"/>`+"\n%[6]s</svg>\n",
		c.size.x, c.size.y, attribute("aria-label", display.Printable(c.title)), strings.Join(attributes, ""), fontSize, &c.body))
}

// attribute returns an attribute with a space before it, or nothing for an empty value.
func attribute(name, value string) string {
	if value == "" {
		return ""
	}
	return fmt.Sprintf(` %s="%s"`, name, html.EscapeString(value))
}
