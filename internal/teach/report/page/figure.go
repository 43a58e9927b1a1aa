package page

import (
	"cmp"
	"html/template"

	"example.com/solvebench/internal/base/chart"
)

// figure is a picture with its caption and its table. Wide, if set, replaces Compact on a large screen.
type figure struct {
	Name          string
	Compact, Wide template.HTML
	Lines         template.HTML // replaces both for a line chart
	Caption       string
	Table         dataTable
}

type dataTable struct {
	Header []string
	Rows   [][]cell // the first cell names the row
	Note   string
	Prose  bool // the cells are words, not figures
}

type cell struct {
	Text, Detail string
	Other        string // the same figure of another solver
}

func (c cell) String() string {
	if c.Detail == "" {
		return c.Text
	}
	return c.Text + " (" + c.Detail + ")"
}

func textRow(texts ...string) []cell {
	row := make([]cell, len(texts))
	for i, text := range texts {
		row[i].Text = text
	}
	return row
}

// addChart files a picture among the page's charts, and returns its name there.
func (s *section) addChart(topic string, picture chart.SVG) string {
	name := uniqueSlug(s.ID+"-"+topic, func(name string) bool { return s.charts[name] != "" })
	s.charts[name] = picture
	return name
}

// newFigure returns a figure that is also among the page's charts. Wide may be empty.
func (s *section) newFigure(topic string, compact, wide chart.SVG, caption string, table dataTable) *figure {
	name := s.addChart(topic, cmp.Or(wide, compact))
	return &figure{Name: name, Compact: template.HTML(compact), Wide: template.HTML(wide), Caption: caption, Table: table}
}
