package display

import (
	"encoding/csv"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"example.com/solvebench/internal/base/lazy"
)

// Table is a header and its rows.
type Table struct {
	Header  []string
	Rows    [][]string
	Figures map[int]bool // the columns that are aligned to the right
}

// NewTable starts a table with the given column titles.
func NewTable(header ...string) *Table {
	return &Table{Header: header, Figures: map[int]bool{}}
}

// AlignRight marks the columns, counted from 0, that hold figures.
func (t *Table) AlignRight(columns ...int) *Table {
	for _, column := range columns {
		t.Figures[column] = true
	}
	return t
}

// AlignRightFrom marks a column, and all after it, as holding figures.
func (t *Table) AlignRightFrom(first int) *Table {
	for column := first; column < len(t.Header); column++ {
		t.Figures[column] = true
	}
	return t
}

// Add appends a row. In [Table.Text], the last cell of a short row spans the remaining columns.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

func (t *Table) lines() [][]string { return append([][]string{t.Header}, t.Rows...) }

// Text returns aligned columns, each line starting with indent.
func (t *Table) Text(indent string) string {
	widths := make([]int, len(t.Header))
	spans := func(row []string, i int) bool { return i == len(row)-1 && len(row) < len(widths) }
	for _, row := range t.lines() {
		for i, cell := range row {
			if !spans(row, i) {
				widths[i] = max(widths[i], uniseg.StringWidth(Printable(cell)))
			}
		}
	}
	var out strings.Builder
	for _, row := range t.lines() {
		cells := make([]string, len(row))
		for i, cell := range row {
			cell = Printable(cell)
			padding := strings.Repeat(" ", max(0, widths[i]-uniseg.StringWidth(cell)))
			if t.Figures[i] && !spans(row, i) {
				cells[i] = padding + cell
			} else {
				cells[i] = cell + padding
			}
		}
		out.WriteString(strings.TrimRight(indent+strings.Join(cells, "  "), " ") + "\n")
	}
	return out.String()
}

// Markdown returns a GitHub-flavoured table.
func (t *Table) Markdown() string {
	var out strings.Builder
	for r, row := range t.lines() {
		for _, cell := range t.filled(row) {
			out.WriteString("| " + EscapeMarkdown(cell) + " ")
		}
		out.WriteString("|\n")
		if r > 0 {
			continue
		}
		for i := range row {
			if t.Figures[i] {
				out.WriteString("| --: ")
			} else {
				out.WriteString("| --- ")
			}
		}
		out.WriteString("|\n")
	}
	return out.String()
}

// CSV returns the table for a spreadsheet. Text that would be read as a formula gets a leading
// apostrophe; plain numbers in right-aligned columns stay numbers.
func (t *Table) CSV() string {
	var out strings.Builder
	writer := csv.NewWriter(&out)
	for _, row := range t.lines() {
		cells := t.filled(row)
		for i, cell := range cells {
			cells[i] = Printable(cell)
			if formulaStart().MatchString(cell) && !(t.Figures[i] && plainNumber().MatchString(cell)) {
				cells[i] = "'" + cells[i]
			}
		}
		writer.Write(cells) // a strings.Builder cannot fail
	}
	writer.Flush()
	return out.String()
}

var (
	formulaStart = lazy.Regexp(`^\s*[=+\-@]`)
	plainNumber  = lazy.Regexp(`^[+-]?\d+(\.\d+)?([eE][+-]?\d+)?%?$`)
)

func (t *Table) filled(row []string) []string {
	return append(slices.Clone(row), make([]string, len(t.Header)-len(row))...)
}
