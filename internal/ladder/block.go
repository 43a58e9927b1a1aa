package ladder

import (
	"strings"

	"example.com/solvebench/internal/base/display"
)

// block is a piece of output. Any of its parts may be missing.
type block struct {
	Heading   string
	Table     *display.Table
	Sentences []string
}

func blocksText(blocks []block) string {
	var parts []string
	for _, b := range blocks {
		var text string
		if b.Heading != "" {
			text = display.Wrap("", display.Printable(b.Heading))
		}
		if b.Table != nil {
			text += b.Table.Text("  ")
		}
		for _, sentence := range b.Sentences {
			text += display.Wrap("  ", display.Printable(sentence))
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, "\n")
}

func blocksMarkdown(blocks []block) string {
	var text strings.Builder
	for _, b := range blocks {
		if b.Heading != "" {
			text.WriteString("### " + display.EscapeMarkdown(b.Heading) + "\n\n")
		}
		if b.Table != nil {
			text.WriteString(b.Table.Markdown() + "\n")
		}
		for _, sentence := range b.Sentences {
			text.WriteString(display.EscapeMarkdown(sentence) + "\n\n")
		}
	}
	return text.String()
}
