package page

import (
	"cmp"
	"html/template"

	"example.com/solvebench/internal/teach/report/chart"
)

// figure is a picture with its caption and its table. Wide, if set, replaces Compact on a large screen.
type figure struct {
	Name          string
	Compact, Wide template.HTML
	Caption       string
	Table         dataTable
}

type dataTable struct {
	Header []string
	Rows   [][]cell // the first cell names the row
	Note   string
	Prose  bool // the cells are words, not figures
}

type cell struct{ Text, Detail string }

func textRow(texts ...string) []cell {
	row := make([]cell, len(texts))
	for i, text := range texts {
		row[i].Text = text
	}
	return row
}

// newFigure also files the picture among the page's charts. Wide may be empty.
func (s *section) newFigure(topic string, compact, wide chart.SVG, caption string, table dataTable) *figure {
	name := uniqueSlug(s.ID+"-"+topic, func(name string) bool { return s.charts[name] != "" })
	s.charts[name] = cmp.Or(wide, compact)
	return &figure{Name: name, Compact: template.HTML(compact), Wide: template.HTML(wide), Caption: caption, Table: table}
}
