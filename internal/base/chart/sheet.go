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

const (
	compactWidth vg.Length = 440
	margin       vg.Length = 12
	titleHeight  vg.Length = 40
	fontSize     vg.Length = 15
)

func (f Format) String() string {
	return [...]string{Compact: "compact", Medium: "medium", Wide: "wide", Strip: "strip"}[f]
}

func (f Format) width() vg.Length {
	return [...]vg.Length{Compact: compactWidth, Medium: 680, Wide: 920, Strip: 420}[f]
}

// sheet is a picture being drawn. Its canvas is the area below the title, with y going up.
type sheet struct {
	draw.Canvas
	svg   *vgsvg.Canvas
	title string
}

// newUntitledSheet returns a sheet whose title only a screen reader gets.
func newUntitledSheet(title string, width, height vg.Length) sheet {
	svg := vgsvg.New(width, height+2*margin)
	return sheet{Canvas: draw.Crop(draw.New(svg), margin, -margin, margin, -margin), svg: svg, title: display.Printable(title)}
}

func newSheet(title string, width, height vg.Length) sheet {
	s := newUntitledSheet(title, width, height+titleHeight-margin)
	heading := textStyle(16, ink)
	heading.Font.Weight = xfont.WeightBold
	s.FillText(heading, vg.Point{X: margin, Y: s.Max.Y + margin - titleHeight/2}, fitted(heading, title, s.Size().X))
	s.Max.Y -= titleHeight - margin
	return s
}

// attribute is set on a picture's svg element.
type attribute struct{ name, value string }

// inherited drops what the library repeats on each text. The font becomes a list of fonts with
// equal widths, of which every system has one.
var inherited = strings.NewReplacer(
	"\n\tstyle=\"font-family:Liberation Sans;font-variant:normal;", ` style="`,
	"font-weight:normal;", "", "font-style:normal;", "",
)

// headerEnd ends the svg tag of every picture that any release has drawn.
const headerEnd = `font-family="Liberation Sans,Arial,Helvetica,sans-serif" stroke-linejoin="round">`

// CheckReplaceable returns an error if writing a picture to path would destroy a file that is not one.
func CheckReplaceable(path string) error {
	return files.CheckReplaceable(path, "a chart of solvebench", headerEnd)
}

// finish returns the picture, with a header that suits both a page and a file.
func (s sheet) finish(attributes ...attribute) SVG {
	var written, extra strings.Builder
	s.svg.WriteTo(&written) // a strings.Builder cannot fail
	body := written.String()
	body = inherited.Replace(body[strings.Index(body, "<g "):])
	for _, a := range attributes {
		fmt.Fprintf(&extra, ` %s="%s"`, a.name, html.EscapeString(a.value))
	}
	width, height := s.svg.Size()
	return SVG(fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%.0[1]f" height="%.0[2]f" viewBox="0 0 %.0[1]f %.0[2]f" `+
		`role="img" aria-label="%[3]s"%[4]s `+headerEnd+"\n"+
		`<rect width="100%%" height="100%%" rx="8" fill="#fff"/>`+"\n%[5]s", width, height, html.EscapeString(s.title), &extra, body))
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
