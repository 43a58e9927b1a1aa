// Package flame draws call stacks as a flame graph, or two sets of them as a differential one, on a
// page that opens offline. The stacks are merged into one tree of calls (calls.go), which is laid
// out once with the widths of each profile (layout.go).
package flame

import (
	_ "embed"
	"html/template"

	"example.com/solvebench/internal/base/stacks"
	"example.com/solvebench/internal/base/webpage"
)

var (
	//go:embed flame.html
	body string
	//go:embed flame.css
	style string
	//go:embed flame.js
	script string

	bodyTemplate = template.Must(template.New("flame").Parse(body))
)

// Graph is what a page shows.
type Graph struct {
	Title, Summary string
	Warning        string   // why the profiles may mislead, if they may
	Findings       []string // what the command concluded, in its own words
	Focus          string   // the function whose box is selected at first
	Profile        Profile
	Baseline       *Profile // if set, colours show how Profile differs from it
	Format         func(cost float64) string
	Edited         func(stacks.Frame) bool // may be nil
}

// Profile is the stacks of one program.
type Profile struct {
	Name     string
	Revision string // the commit that was profiled, or ""
	Stacks   []stacks.Stack
	// Locate, if set, returns the name by which the user knows a frame's file, and the text of its
	// line or "".
	Locate func(stacks.Frame) (file, text string)
}

// Page returns the graph as one HTML file.
func (g Graph) Page() ([]byte, error) {
	profiles := []Profile{g.Profile}
	if g.Baseline != nil {
		profiles = append(profiles, *g.Baseline)
	}
	root := merge(profiles, g.Edited)
	var views []view
	for side, profile := range profiles {
		views = append(views, g.layOut(root, side, profile))
	}
	page := webpage.Page{Title: g.Title, Style: template.CSS(style), Script: template.JS(script), Body: bodyTemplate}
	return webpage.Render(page, struct {
		Graph
		Views []view
	}{g, views})
}
