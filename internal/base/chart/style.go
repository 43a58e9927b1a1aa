package chart

import "math"

// colour is written as in CSS.
type colour string

const (
	ink   colour = "#1b2430"
	muted colour = "#55606e"
	rule  colour = "#e1e5ea"
	paper colour = "#ffffff"
	blue  colour = "#0067a5"
	rust  colour = "#c24e00"
)

// Look is a series' place in its list. It picks a colour, a dash pattern and a marker, so a series
// looks the same in every picture and can be told from the others without colour.
type Look int

// Blue suits a chart of one series.
const Blue Look = 4

func (l Look) colour() colour {
	colours := []colour{rust, "#a87900", "#b0508c", "#00855f", blue, "#5b3fb0", ink, "#2a8fa8"}
	return colours[int(l)%len(colours)]
}

func (l Look) pen() pen {
	dashes := []string{"", "7 4", "2 3", "", "10 3 2 3", "4 3", ""}
	return pen{l.colour(), 2, dashes[int(l)%len(dashes)]}
}

// marker is a regular polygon, or a star if every other corner is pulled in.
type marker struct {
	corners      int
	turn, radius float64
	pulledIn     float64
	hollow       bool
}

func (l Look) marker() marker {
	markers := []marker{
		{corners: 12, radius: 4},
		{corners: 4, turn: 0.125, radius: 5.2, hollow: true},
		{corners: 3, radius: 5.5},
		{corners: 4, radius: 5.2, hollow: true},
		{corners: 3, turn: 0.5, radius: 5.5},
		{corners: 12, radius: 4, hollow: true},
		{corners: 10, radius: 6, pulledIn: 0.55},
		{corners: 4, turn: 0.125, radius: 5},
		{corners: 3, radius: 5.5, hollow: true},
	}
	return markers[int(l)%len(markers)]
}

func (c *canvas) marker(m marker, shade colour, at xy) {
	corners := make([]xy, m.corners)
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * (m.turn + float64(i)/float64(m.corners)))
		corners[i] = at.plus(xy{sin, -cos}.times(m.radius * (1 - m.pulledIn*float64(i%2))))
	}
	if !m.hollow {
		c.fill(shade, 1, corners...)
		return
	}
	c.fill(paper, 1, corners...)
	c.stroke(pen{colour: shade, width: 1.6}, append(corners, corners[0])...)
}

// The measures of an entry in a legend: a piece of a line, a gap and a name.
const (
	legendRow = 23
	keyLine   = 34
	keyIndent = keyLine + 8
)

// key draws an entry of a legend, from left on.
func (c *canvas) key(left xy, p pen, name string) {
	c.stroke(p, left, left.plus(xy{keyLine, 0}))
	c.text(left.plus(xy{keyIndent, 0}), ink, leftAligned, name)
}
