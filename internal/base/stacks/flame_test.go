package stacks

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"
)

// hostile is a name that is markup, unless it is escaped.
const hostile = `m.F<img src=x onerror="console.log(1)">`

// stack takes the outermost function first. Each is declared on line 10 of m.go, and the innermost
// spends the cost on the given line.
func stack(cost float64, line int, functions ...string) Stack {
	s := Stack{Cost: cost}
	for _, name := range slices.Backward(functions) {
		s.Frames = append(s.Frames, Frame{Function: name, File: "/src/m.go", StartLine: 10, Line: 11})
	}
	s.Frames[0].Line = line
	return s
}

// locator gives the text of lines by their number.
func locator(texts map[int]string) func(Frame) (string, string) {
	return func(f Frame) (string, string) { return path.Base(f.File), texts[f.Line] }
}

const kept = "example.com/m.(*T).Kept"

// sampleGraph has an edit that moves the costliest line of Kept from 12 to 13, and adds a cheaper one.
func sampleGraph() FlameGraph {
	return FlameGraph{
		Title: hostile, Warning: hostile, Findings: []string{hostile}, Focus: "example.com/m.T.Kept",
		Format: func(cost float64) string { return fmt.Sprint(cost) },
		Profile: FlameProfile{Name: "head", Revision: "bbb", Locate: locator(map[int]string{12: "added()", 13: "old()"}), Stacks: []Stack{
			stack(140, 20, "m.Run", hostile, hostile), stack(50, 13, "m.Run", kept), stack(10, 12, "m.Run", kept), stack(0.01, 1, "m.Tiny"),
		}},
		Baseline: &FlameProfile{Name: "base", Revision: "aaa", Locate: locator(map[int]string{12: "old()"}), Stacks: []Stack{
			stack(50, 12, "m.Run", kept), stack(70, 30, "m.Run", "m.Gone"),
		}},
		Edited: func(f Frame) bool { return f.Function == hostile },
	}
}

func TestBoxes(t *testing.T) {
	g := sampleGraph()
	root := merge([]FlameProfile{g.Profile, *g.Baseline}, g.Edited)
	var got []string
	for _, b := range slices.Concat(g.layOut(root, 0, g.Profile).Boxes, g.layOut(root, 1, *g.Baseline).Boxes) {
		got = append(got, fmt.Sprintf("%.11s: row %d, %.0f+%.0f, %s %.2f, edited %t, at %q, hot %q",
			b.Name, b.Depth, b.Left, b.Width, b.Tone, b.Strength, b.Edited, b.Place, b.HotLine))
	}
	want := []string{
		`all: row 0, 0+100, plain 0.00, edited false, at "", hot ""`,
		`m.Run: row 1, 0+100, more 0.57, edited false, at "m.go:10", hot "m.go:11: 120 → 200 (+80)"`,
		`m.(*T).Kept: row 2, 0+30, more 0.07, edited false, at "m.go:10", hot "m.go:12: 0 → 10 (+10): added()"`,
		`m.F<img src: row 2, 30+70, more 1.00, edited true, at "m.go:10", hot "m.go:20: 0 → 140 (+140)"`,
		`all: row 0, 0+100, plain 0.00, edited false, at "", hot ""`,
		`m.Run: row 1, 0+100, more 0.57, edited false, at "m.go:10", hot "m.go:11: 120 → 200 (+80)"`,
		`m.(*T).Kept: row 2, 0+42, more 0.07, edited false, at "m.go:10", hot "m.go:12: 50 → 50 (+0): old()"`,
		`m.Gone: row 2, 42+58, less 0.50, edited false, at "m.go:10", hot "m.go:30: 70 → 0 (−70)"`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestAnEmptyProfileSaysSo(t *testing.T) {
	if page, err := (FlameGraph{}).Page(); err != nil || !strings.Contains(string(page), "has no samples") {
		t.Errorf("got %v\n%s", err, page)
	}
}
