package chart

import (
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

var (
	ink   = rgb(0x1b2430)
	muted = rgb(0x55606e)
	rule  = rgb(0xe1e5ea)
	paper = rgb(0xffffff)
	blue  = rgb(0x0067a5)
	rust  = rgb(0xc24e00)
)

func rgb(hex uint32) color.Color {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

func hex(shade color.Color) string {
	c := color.RGBAModel.Convert(shade).(color.RGBA)
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}

// tint returns a colour that lets what is behind it show.
func tint(shade color.Color, opacity float64) color.Color {
	c := color.NRGBAModel.Convert(shade).(color.NRGBA)
	c.A = uint8(255 * opacity)
	return c
}

// Look is a series' place in its list. It picks a colour, a dash pattern and a marker, so a series
// looks the same in every picture and can be told from the others without colour.
type Look int

// Blue suits a chart of one series.
const Blue Look = 4

func (l Look) colour() color.Color {
	colours := []color.Color{rust, rgb(0xa87900), rgb(0xb0508c), rgb(0x00855f), blue, rgb(0x5b3fb0), ink, rgb(0x2a8fa8)}
	return colours[int(l)%len(colours)]
}

func (l Look) line() draw.LineStyle {
	dashes := [][]vg.Length{nil, {7, 4}, {2, 3}, nil, {10, 3, 2, 3}, {4, 3}, nil}
	return draw.LineStyle{Color: l.colour(), Width: 2, Dashes: dashes[int(l)%len(dashes)]}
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

func (l Look) mark(c draw.Canvas, at vg.Point) {
	m := l.marker()
	corners := make([]vg.Point, m.corners)
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * (m.turn + float64(i)/float64(m.corners)))
		radius := m.radius * (1 - m.pulledIn*float64(i%2))
		corners[i] = at.Add(vg.Point{X: tenths(radius * sin), Y: tenths(radius * cos)})
	}
	if !m.hollow {
		c.FillPolygon(l.colour(), corners)
		return
	}
	c.FillPolygon(paper, corners)
	c.StrokeLines(draw.LineStyle{Color: l.colour(), Width: 1.6}, append(corners, corners[0]))
}

// tenths rounds a length, since further digits would only swell the file.
func tenths[L float64 | vg.Length](length L) vg.Length {
	return vg.Length(math.Round(float64(length)*10) / 10)
}

const sampleWidth vg.Length = 34

// sample draws a piece of the line with its marker, starting at left.
func (l Look) sample(c draw.Canvas, left vg.Point) {
	c.StrokeLine2(l.line(), left.X, left.Y, left.X+sampleWidth, left.Y)
	l.mark(c, vg.Point{X: left.X + sampleWidth/2, Y: left.Y})
}
