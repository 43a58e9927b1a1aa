//go:build go1.21

package harness

import (
	"fmt"
	"math"
	"slices"
)

// Two floats are the same if they differ by no more than a tolerance times the larger one, or by
// a thousandth of the tolerance, or by their Slack.
const (
	tolerance64 = 1e-9
	tolerance32 = 1e-4
)

// A Judgement says which results and arguments are the same, by their index.
type Judgement struct{ Results, Args map[int]bool }

// A Comparison is how two outcomes of one input differ.
type Comparison struct {
	Difference string   // the first one that counts, or ""
	Notes      []string // those that do not count

	seen map[[2]**Value]bool
}

// Compare compares the outcome of a more trusted version with that of another. If equal is not nil
// it may decide on the results and the arguments, and those that it leaves get the usual rules.
func Compare(a, b Outcome, equal func(a, b Outcome) Judgement) Comparison {
	var c Comparison
	switch {
	case a.Panicked != b.Panicked:
		c.Difference = "only one panics"
	case a.Panicked && a.Panic != b.Panic:
		c.note("the wording of a panic")
	case a.Panicked:
	case a.Overwrote != b.Overwrote:
		c.Difference = "one overwrites the result of the call before"
	default:
		var judged Judgement
		if equal != nil {
			judged = equal(a, b)
		}
		c.compareAll("result", a.Results, b.Results, judged.Results)
		c.compareAll("argument", a.Args, b.Args, judged.Args)
	}
	return c
}

// Same reports whether two values are the same by the usual rules.
func Same(a, b *Value) bool {
	_, differ := new(Comparison).compare(a, b)
	return !differ
}

// compareAll compares the results or the arguments, as what says, until it finds a difference.
func (c *Comparison) compareAll(what string, a, b *Value, judged map[int]bool) {
	for k := 0; k < len(a.Items) && c.Difference == ""; k++ {
		i := k
		if last := len(a.Items) - 1; a.Items[last].Kind == Error { // it explains the other results, so it goes first
			i = (k + last) % len(a.Items)
		}
		same, decided := judged[i]
		path, differ := "", !same
		if !decided {
			path, differ = c.compare(a.Items[i], b.Items[i])
		}
		name := fmt.Sprint(what, " ", i+1)
		if len(a.Items) == 1 {
			name = "the " + what
		}
		if what == "argument" {
			name += " after the call"
		}
		switch {
		case differ && !decided && a.Items[i].Kind == Error:
			c.Difference = "only one returns an error"
		case differ && path != "":
			c.Difference = name + " differs at " + path
		case differ:
			c.Difference = name + " differs"
		}
	}
}

// compare reports whether a and b differ, and the path to the place.
func (c *Comparison) compare(a, b *Value) (path string, differ bool) {
	switch {
	case a.Kind != b.Kind:
		return "", true
	case a.Kind == Float32 || a.Kind == Float64:
		return "", !c.near(a, b)
	case a.Kind == Error && a.Nil == b.Nil:
		if a.Text != b.Text {
			c.note("the wording of an error")
		}
		return "", false
	case a.Kind == Struct:
		return c.compareFields(a, b)
	case a.Bits != b.Bits || a.Text != b.Text || len(a.Items) != len(b.Items):
		return "", true
	case a.Nil != b.Nil && (a.Kind == Slice || a.Kind == Bytes || a.Kind == Map):
		c.note("nil against empty")
	case a.Nil != b.Nil:
		return "", true
	}
	if len(a.Items) == 0 || c.visited(a, b) {
		return "", false
	}
	for i := range a.Items {
		if path, differ := c.compare(a.Items[i], b.Items[i]); differ {
			if (a.Kind == Slice || a.Kind == Array) && len(path) < 60 {
				path = fmt.Sprintf("[%d]%s", i, path)
			}
			return path, true
		}
	}
	return "", false
}

// visited reports whether the items of a and b have been compared, or are being compared.
func (c *Comparison) visited(a, b *Value) bool {
	if c.seen == nil {
		c.seen = map[[2]**Value]bool{}
	}
	pair := [2]**Value{&a.Items[0], &b.Items[0]}
	visited := c.seen[pair]
	c.seen[pair] = true
	return visited
}

// compareFields goes by name, since another revision may have added a field. Structs with no name
// in common go by position.
func (c *Comparison) compareFields(a, b *Value) (path string, differ bool) {
	shared := 0
	for _, x := range a.Items {
		for _, y := range b.Items {
			if x.Name != y.Name || x.Name == "_" {
				continue
			}
			shared++
			if path, differ := c.compare(x, y); differ && len(path) < 60 {
				return "." + x.Name + path, true
			} else if differ {
				return path, true
			}
		}
	}
	if shared > 0 {
		return "", false
	}
	return c.compare(&Value{Kind: Array, Items: a.Items}, &Value{Kind: Array, Items: b.Items})
}

// near reports whether two floats are the same but for rounding.
func (c *Comparison) near(a, b *Value) bool {
	x, y, tolerance := a.Float(), b.Float(), tolerance64
	if a.Kind == Float32 {
		tolerance = tolerance32
	}
	if a.Bits == b.Bits || math.IsNaN(x) && math.IsNaN(y) {
		return true
	}
	allowed := max(tolerance*max(math.Abs(x), math.Abs(y), 1e-3), a.Slack)
	if math.IsInf(x, 0) || math.IsInf(y, 0) || !(math.Abs(x-y) <= allowed) {
		return false
	}
	c.note("the rounding of floats")
	return true
}

func (c *Comparison) note(note string) {
	if !slices.Contains(c.Notes, note) {
		c.Notes = append(c.Notes, note)
	}
}
