package ladder

import (
	"strings"

	"example.com/solvebench/internal/base/display"
)

// table is a table that can go to a terminal, into Markdown or onto the page.
type table struct {
	Header  []string
	Rows    [][]string
	Figures map[int]bool // the columns that are aligned to the right
}

func (t *table) add(cells ...string) { t.Rows = append(t.Rows, cells) }

func (t *table) figuresIn(columns ...int) *table {
	t.Figures = map[int]bool{}
	for _, column := range columns {
		t.Figures[column] = true
	}
	return t
}

func (t *table) figuresFrom(first int) *table {
	t.figuresIn()
	for column := first; column < len(t.Header); column++ {
		t.Figures[column] = true
	}
	return t
}

func (t *table) display() *display.Table {
	out := display.NewTable(t.Header...)
	for column := range t.Figures {
		out.AlignRight(column)
	}
	for _, row := range t.Rows {
		out.Add(row...)
	}
	return out
}

// block is a piece of output. Any of its parts may be missing.
type block struct {
	Heading   string
	Table     *table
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
			text += b.Table.display().Text("  ")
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
			text.WriteString(b.Table.display().Markdown() + "\n")
		}
		for _, sentence := range b.Sentences {
			text.WriteString(display.EscapeMarkdown(sentence) + "\n\n")
		}
	}
	return text.String()
}
