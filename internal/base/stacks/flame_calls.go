package stacks

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// call is one function at the end of one chain of callers. Its arrays hold the profile first, and
// then the baseline.
type call struct {
	id       int // the same in every view
	function string
	edited   bool
	cost     [2]float64 // with its callees
	declared [2]place
	lines    map[lineKey]*line
	callees  map[string]*call
}

// place is a line of a file.
type place struct {
	file   string
	number int
}

// lineKey follows a line that an edit has moved by its text, or else by its number.
type lineKey struct {
	text   string
	number int
}

// line is what one line of a call costs, with all that it calls.
type line struct {
	text  string
	place [2]place
	cost  [2]float64
}

// merge returns the root of the tree of all calls. It folds a function's calls of itself into one,
// or a recursion would be a tall, thin tower.
func merge(profiles []FlameProfile, edited func(Frame) bool) *call {
	root, calls := &call{function: "all", callees: map[string]*call{}}, 1
	for side, profile := range profiles {
		for _, stack := range profile.Stacks {
			root.cost[side] += stack.Cost
			at := root
			for i, frame := range slices.Backward(stack.Frames) {
				if i > 0 && stack.Frames[i-1].Function == frame.Function {
					continue
				}
				if at.callees[frame.Function] == nil {
					at.callees[frame.Function] = &call{
						id: calls, function: frame.Function, edited: edited != nil && edited(frame),
						lines: map[lineKey]*line{}, callees: map[string]*call{},
					}
					calls++
				}
				at = at.callees[frame.Function]
				at.charge(side, profile, frame, stack.Cost)
			}
		}
	}
	return root
}

// charge adds a cost to the call, and to the line of it that frame is at.
func (c *call) charge(side int, profile FlameProfile, frame Frame, cost float64) {
	c.cost[side] += cost
	if frame.File == "" {
		return
	}
	file, text := frame.File, ""
	if profile.Locate != nil {
		file, text = profile.Locate(frame)
	}
	c.declared[side] = place{file, frame.StartLine}
	key := lineKey{text: text}
	if text == "" {
		key.number = frame.Line
	}
	if c.lines[key] == nil {
		c.lines[key] = &line{text: text}
	}
	c.lines[key].place[side] = place{file, frame.Line}
	c.lines[key].cost[side] += cost
}

func (c *call) change() float64 { return c.cost[0] - c.cost[1] }

// largestChange returns the size of the largest change among all that the call leads to.
func (c *call) largestChange() (largest float64) {
	for _, callee := range c.callees {
		largest = max(largest, math.Abs(callee.change()), callee.largestChange())
	}
	return largest
}

// hotLine returns the line that explains the call on one side, or nil if it has no source. That is
// the line that adds most if the call costs more there than on the other side, and else the costliest.
func (c *call) hotLine(side int) *line {
	weight := func(l *line) float64 {
		if c.cost[side] > c.cost[1-side] {
			return l.cost[side] - l.cost[1-side]
		}
		return l.cost[side]
	}
	lines := slices.DeleteFunc(slices.Collect(maps.Values(c.lines)), func(l *line) bool { return l.cost[side] == 0 })
	if len(lines) == 0 {
		return nil
	}
	return slices.MaxFunc(lines, func(a, b *line) int {
		return cmp.Or(cmp.Compare(weight(a), weight(b)), cmp.Compare(b.place[side].number, a.place[side].number))
	})
}
