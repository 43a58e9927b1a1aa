package stacks

import (
	_ "embed"
	"html/template"

	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/base/webpage"
)

var (
	//go:embed flame.html
	body string
	//go:embed flame.css
	style string
	//go:embed flame.js
	script string

	bodyTemplate = lazy.Template("flame", body)
)

// FlameGraph is what a page shows.
type FlameGraph struct {
	Title, Summary string
	Warning        string   // why the profiles may mislead, if they may
	Findings       []string // what the command concluded, in its own words
	Focus          string   // the function whose box is selected at first
	Profile        FlameProfile
	Baseline       *FlameProfile // if set, colours show how Profile differs from it
	Format         func(cost float64) string
	Edited         func(Frame) bool // may be nil
}

// FlameProfile is the stacks of one program.
type FlameProfile struct {
	Name     string
	Revision string // the commit that was profiled, or ""
	Stacks   []Stack
	// Locate, if set, returns the name by which the user knows a frame's file, and the text of its
	// line or "".
	Locate func(Frame) (file, text string)
}

// Page returns the graph as one HTML file.
func (g FlameGraph) Page() ([]byte, error) {
	profiles := []FlameProfile{g.Profile}
	if g.Baseline != nil {
		profiles = append(profiles, *g.Baseline)
	}
	root := merge(profiles, g.Edited)
	var views []view
	for side, profile := range profiles {
		views = append(views, g.layOut(root, side, profile))
	}
	page := webpage.Page{Title: g.Title, Style: template.CSS(style), Script: template.JS(script), Body: bodyTemplate()}
	return webpage.Render(page, struct {
		FlameGraph
		Views []view
	}{g, views})
}
