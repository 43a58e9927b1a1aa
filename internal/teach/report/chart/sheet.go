// Package chart draws the report's pictures as SVG. It knows no game. Each picture carries its own
// title and white background, so that it reads the same in a page, on a slide and on a dark theme.
package chart

import (
	"fmt"
	"html"
	"image/color"
	"strings"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"example.com/solvebench/internal/base/display"
)

// SVG is a whole picture, in which all text is escaped. It can stand in a page or in a file.
type SVG string

// Format is the room that a picture is laid out for.
type Format int

const (
	Compact Format = iota // a phone, or half of a wide page
	Wide                  // a slide
)

const (
	compactWidth vg.Length = 440
	wideWidth    vg.Length = 920
	margin       vg.Length = 12
	titleHeight  vg.Length = 40
)

func (f Format) width() vg.Length {
	if f == Wide {
		return wideWidth
	}
	return compactWidth
}

func (f Format) fontSize() vg.Length {
	if f == Wide {
		return 15
	}
	return 14
}

// sheet is a picture being drawn. Its canvas is the area below the title, with y going up.
type sheet struct {
	draw.Canvas
	svg   *vgsvg.Canvas
	title string
}

func newSheet(title string, width, height vg.Length) sheet {
	svg := vgsvg.New(width, height+titleHeight+margin)
	whole := draw.New(svg)
	s := sheet{Canvas: draw.Crop(whole, margin, -margin, margin, -titleHeight), svg: svg, title: display.Printable(title)}
	heading := textStyle(16, ink)
	heading.Font.Weight = xfont.WeightBold
	whole.FillText(heading, vg.Point{X: margin, Y: whole.Max.Y - titleHeight/2}, fitted(heading, title, s.Size().X))
	return s
}

// finish swaps the library's header for one that suits a page too, and its font for a list of
// fonts with equal widths, of which every system has one.
func (s sheet) finish() SVG {
	var written strings.Builder
	s.svg.WriteTo(&written) // a strings.Builder cannot fail
	body := written.String()
	body = strings.NewReplacer(
		"\n\tstyle=\"font-family:Liberation Sans;font-variant:normal;", ` style="`,
	).Replace(body[strings.Index(body, "<g "):])
	width, height := s.svg.Size()
	return SVG(fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%.0[1]f" height="%.0[2]f" viewBox="0 0 %.0[1]f %.0[2]f" `+
		`role="img" aria-label="%[3]s" font-family="Liberation Sans,Arial,Helvetica,sans-serif" stroke-linejoin="round">`+"\n"+
		`<rect width="100%%" height="100%%" rx="8" fill="#fff"/>`+"\n%[4]s", width, height, html.EscapeString(s.title), body))
}

// textStyle is left-aligned and centred in height.
func textStyle(size vg.Length, shade color.Color) text.Style {
	return text.Style{
		Color:   shade,
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		YAlign:  -0.4,
		Handler: plot.DefaultTextHandler,
	}
}

func aligned(style text.Style, x text.XAlignment) text.Style {
	style.XAlign = x
	return style
}

// fitted returns label as one printable line, cut short if it is wider than room.
func fitted(style text.Style, label string, room vg.Length) string {
	const mostLetters = 200
	letters := []rune(display.Printable(label))
	if len(letters) <= mostLetters && style.Width(string(letters)) <= room {
		return string(letters)
	}
	letters = letters[:min(len(letters), mostLetters)]
	for len(letters) > 0 && style.Width(string(letters)+"…") > room {
		letters = letters[:len(letters)-1]
	}
	return string(letters) + "…"
}

func (s sheet) fillBox(box vg.Rectangle, shade color.Color) {
	s.SetColor(shade)
	s.Fill(box.Path())
}

func boxAround(centre vg.Point, width, height vg.Length) vg.Rectangle {
	half := vg.Point{X: width / 2, Y: height / 2}
	return vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)}
}
