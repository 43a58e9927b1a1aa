// Package flame draws call stacks as a flame graph, or two sets of them as a differential one, on a
// page that opens offline.
package flame

import (
	_ "embed"
	"fmt"
	"html/template"
	"maps"
	"math"
	"slices"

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

const (
	// narrowest is the share of the width below which a box is left out. It bounds the page's size.
	narrowest = 0.002
	// faintest is the least share of the total that gets the full colour, so that noise stays pale.
	faintest = 0.1
)

// Profile is the stacks of one program.
type Profile struct {
	Name   string
	Stacks []stacks.Stack
}

// Graph is what a page shows.
type Graph struct {
	Title, Summary string
	Profile        Profile
	Baseline       *Profile // if set, colours show how Profile differs from it
	Format         func(cost float64) string
	Edited         func(stacks.Frame) bool // may be nil
}

// call is one function at the end of one chain of callers.
type call struct {
	cost    [2]float64 // with its callees: in the profile, and in the baseline
	edited  bool
	callees map[string]*call
}

type box struct {
	Name, Detail string
	Depth        int
	Left, Width  float64 // in percent
	Tone         string  // the class that gives its colour
	Strength     float64 // of that colour, from 0 to 1
	Edited       bool
}

type view struct {
	Name  string
	Rows  int
	Boxes []box
}

// Page returns the graph as one HTML file.
func (g Graph) Page() ([]byte, error) {
	root, profiles := &call{}, []Profile{g.Profile}
	if g.Baseline != nil {
		profiles = append(profiles, *g.Baseline)
	}
	for i, profile := range profiles {
		for _, stack := range profile.Stacks {
			g.add(root, stack, i)
		}
	}
	fullColour := max(root.largestChange(), faintest*max(root.cost[0], root.cost[1]))
	var views []view
	for i, profile := range profiles {
		l := layout{Graph: g, view: view{Name: profile.Name}, widths: i, total: root.cost[i], fullColour: fullColour}
		l.place("all", root, 0, 0)
		views = append(views, l.view)
	}
	page := webpage.Page{Title: g.Title, Style: template.CSS(style), Script: template.JS(script), Body: bodyTemplate}
	return webpage.Render(page, struct {
		Graph
		Views []view
	}{g, views})
}

// add folds a function's calls of itself into one box, or a recursion would be a tall, thin tower.
func (g Graph) add(at *call, stack stacks.Stack, profile int) {
	at.cost[profile] += stack.Cost
	caller := ""
	for _, frame := range slices.Backward(stack.Frames) {
		if frame.Function == caller {
			continue
		}
		if at.callees == nil {
			at.callees = map[string]*call{}
		}
		if caller = frame.Function; at.callees[caller] == nil {
			at.callees[caller] = &call{edited: g.Edited != nil && g.Edited(frame)}
		}
		at = at.callees[caller]
		at.cost[profile] += stack.Cost
	}
}

func (c *call) change() float64 { return c.cost[0] - c.cost[1] }

func (c *call) largestChange() float64 {
	largest := math.Abs(c.change())
	for _, callee := range c.callees {
		largest = max(largest, callee.largestChange())
	}
	return largest
}

// layout places the boxes of one view.
type layout struct {
	Graph
	view
	widths            int // which of a call's costs
	total, fullColour float64
}

func (l *layout) place(function string, c *call, depth int, left float64) {
	share := c.cost[l.widths] / l.total
	if !(share >= narrowest) { // an empty profile gives NaN
		return
	}
	b := box{Name: stacks.ShortName(function), Depth: depth, Left: 100 * left, Width: 100 * share, Edited: c.edited}
	if c.edited {
		function += " (edited)"
	}
	b.Tone, b.Strength = "plain", math.Sqrt(share)
	b.Detail = fmt.Sprintf("%s: %s, %.1f%% of the total", function, l.Format(c.cost[0]), 100*share)
	if l.Baseline != nil {
		sign := "+"
		if b.Tone, b.Strength = "more", math.Abs(c.change())/l.fullColour; c.change() < 0 {
			b.Tone, sign = "less", "−"
		}
		b.Detail = fmt.Sprintf("%s: %s → %s (%s%s)", function, l.Format(c.cost[1]), l.Format(c.cost[0]), sign, l.Format(math.Abs(c.change())))
	}
	l.Boxes, l.Rows = append(l.Boxes, b), max(l.Rows, depth+1)
	for _, name := range slices.Sorted(maps.Keys(c.callees)) {
		l.place(name, c.callees[name], depth+1, left)
		left += c.callees[name].cost[l.widths] / l.total
	}
}
