package chart

import (
	"fmt"
	"html"
	"strings"

	"example.com/solvebench/internal/base/display"
)

const (
	fontSize   = 15
	lineHeight = 17
)

// These attributes say which part of a text stands at its position.
const (
	leftAligned  = `text-anchor="start"`
	centred      = `text-anchor="middle"`
	rightAligned = `text-anchor="end"`
)

// text draws one or more lines, centred in height, with further SVG attributes such as [centred].
func (c *canvas) text(at xy, shade colour, attributes, text string) {
	const baseline = 0.35 * fontSize // below the middle of a capital
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		y := at.y + baseline + lineHeight*(float64(i)-float64(len(lines)-1)/2)
		fmt.Fprintf(&c.body, `<text x="%.1f" y="%.1f" fill="%s" %s>%s</text>`+"\n", at.x, y, shade, attributes, html.EscapeString(display.Printable(line)))
	}
}

// asciiWidths are those of the characters from space to tilde in the fonts of [headerEnd], in
// hundredths of the font's size.
var asciiWidths = [...]uint8{
	28, 28, 35, 56, 56, 89, 67, 19, 33, 33, 39, 58, 28, 33, 28, 28, 56, 56, 56, 56, 56, 56, 56, 56, 56, 56, 28, 28, 58, 58, 58, 56,
	102, 67, 67, 72, 72, 67, 61, 78, 72, 28, 50, 67, 56, 83, 72, 78, 67, 78, 72, 67, 61, 72, 67, 94, 67, 67, 61, 28, 28, 28, 47, 56,
	33, 56, 56, 50, 56, 56, 28, 56, 56, 22, 22, 50, 22, 83, 56, 56, 56, 56, 33, 50, 28, 56, 50, 72, 50, 50, 50, 33, 26, 33, 58,
}

// textWidth returns the width of the widest line. Beyond ASCII it is an estimate: a Latin, Greek or
// Cyrillic letter is a little wider than a digit, and any other character is a square.
func textWidth(text string) (widest float64) {
	const letter, square, lastCyrillic = 60, 100, 0x52f
	for line := range strings.SplitSeq(text, "\n") {
		hundredths := 0
		for _, r := range line {
			switch {
			case ' ' <= r && r <= '~':
				hundredths += int(asciiWidths[r-' '])
			case r <= lastCyrillic:
				hundredths += letter
			default:
				hundredths += square
			}
		}
		widest = max(widest, float64(hundredths)*fontSize/100)
	}
	return widest
}

// fitted returns label as one printable line, cut short if it is wider than room.
func fitted(label string, room float64) string {
	if label = display.Printable(label); textWidth(label) <= room {
		return label
	}
	end := 0
	for i := range label {
		if textWidth(label[:i]+"…") > room {
			break
		}
		end = i
	}
	return label[:end] + "…"
}
