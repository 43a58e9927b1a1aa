package stacks

import (
	"fmt"
	"maps"
	"math"
	"slices"
)

const (
	// narrowest is the share of the width below which a box is left out. It bounds the page's size.
	narrowest = 0.002
	// faintest is the least share of the total that gets the full colour, so that noise stays pale.
	faintest = 0.1
)

// view is the graph with the widths of one profile.
type view struct {
	Name, Revision string
	Rows           int
	Boxes          []box // each before its callees
}

// box is one call in a view.
type box struct {
	ID             int
	Name, Function string // short and whole
	Cost           string
	Place          string // where it is declared
	HotLine        string
	Depth          int
	Left, Width    float64 // in percent
	Tone           string  // the class that gives its colour
	Strength       float64 // of that colour, from 0 to 1
	Edited         bool
}

// layout places the boxes of one view.
type layout struct {
	FlameGraph
	view
	side              int // whose costs give the widths
	total, fullColour float64
}

func (g FlameGraph) layOut(root *call, side int, profile FlameProfile) view {
	l := layout{
		FlameGraph: g, view: view{Name: profile.Name, Revision: profile.Revision}, side: side,
		total: root.cost[side], fullColour: max(root.largestChange(), faintest*max(root.cost[0], root.cost[1])),
	}
	l.place(root, 0, 0)
	return l.view
}

// place adds the boxes of a call and of its callees.
func (l *layout) place(c *call, depth int, left float64) {
	share := c.cost[l.side] / l.total
	if !(share >= narrowest) { // an empty profile gives NaN
		return
	}
	b := box{
		ID: c.id, Name: ShortName(c.function), Function: c.function, Edited: c.edited,
		Cost: l.describe(c.cost), Place: c.declared[l.side].String(), Depth: depth, Left: 100 * left, Width: 100 * share,
	}
	if hot := c.hotLine(l.side); hot != nil {
		b.HotLine = fmt.Sprintf("%s: %s", hot.place[l.side], l.describe(hot.cost))
		if hot.text != "" {
			b.HotLine += ": " + hot.text
		}
	}
	switch {
	case depth == 0: // it is no function, and so is not to blame
		b.Tone = "plain"
	case l.Baseline == nil:
		b.Tone, b.Strength = "plain", math.Sqrt(share)
	case c.change() < 0:
		b.Tone, b.Strength = "less", -c.change()/l.fullColour
	default:
		b.Tone, b.Strength = "more", c.change()/l.fullColour
	}
	l.Boxes, l.Rows = append(l.Boxes, b), max(l.Rows, depth+1)
	for _, name := range slices.Sorted(maps.Keys(c.callees)) {
		l.place(c.callees[name], depth+1, left)
		left += c.callees[name].cost[l.side] / l.total
	}
}

// describe returns a cost with its share of the total, or with its change from the baseline.
func (l *layout) describe(cost [2]float64) string {
	if l.Baseline == nil {
		return fmt.Sprintf("%s, %.1f%% of the total", l.Format(cost[0]), 100*cost[0]/l.total)
	}
	sign := "+"
	if cost[0] < cost[1] {
		sign = "−"
	}
	return fmt.Sprintf("%s → %s (%s%s)", l.Format(cost[1]), l.Format(cost[0]), sign, l.Format(math.Abs(cost[0]-cost[1])))
}

func (p place) String() string {
	if p.number == 0 {
		return p.file
	}
	return fmt.Sprintf("%s:%d", p.file, p.number)
}
