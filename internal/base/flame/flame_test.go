package flame

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/internal/base/stacks"
)

// hostile is a name that is markup, unless it is escaped.
const hostile = `m.F<img src=x onerror="console.log(1)">`

// stack takes the outermost function first.
func stack(cost float64, functions ...string) stacks.Stack {
	s := stacks.Stack{Cost: cost}
	for _, name := range slices.Backward(functions) {
		s.Frames = append(s.Frames, stacks.Frame{Function: name})
	}
	return s
}

func samplePage(t *testing.T) []byte {
	page, err := Graph{
		Title: hostile, Format: func(cost float64) string { return fmt.Sprint(cost) },
		Profile:  Profile{"head", []stacks.Stack{stack(150, "m.Run", hostile, hostile), stack(50, "m.Run", "m.Kept"), stack(0.01, "m.Tiny")}},
		Baseline: &Profile{"base", []stacks.Stack{stack(50, "m.Run", "m.Kept"), stack(75, "m.Run", "m.Gone")}},
		Edited:   func(f stacks.Frame) bool { return f.Function == hostile },
	}.Page()
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func TestBoxes(t *testing.T) {
	box := regexp.MustCompile(`<button class="([^"]*)" .*depth: (\d+); --left: (\d+).*--width: (\d+).*strength: (.*)">(\w+\.?\w*)`)
	var got []string
	for _, match := range box.FindAllStringSubmatch(string(samplePage(t)), -1) {
		got = append(got, strings.Join(match[1:], " "))
	}
	want := []string{
		"more 0 0 100 0.50 all", "more 1 0 99 0.50 m.Run", "more edited 2 0 74 1.00 m.F", "more 2 74 24 0.00 m.Kept",
		"more 0 0 100 0.50 all", "more 1 0 100 0.50 m.Run", "less 2 0 60 0.50 m.Gone", "more 2 60 40 0.00 m.Kept",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestAnEmptyProfileSaysSo(t *testing.T) {
	if page, err := (Graph{}).Page(); err != nil || !strings.Contains(string(page), "has no samples") {
		t.Errorf("got %v\n%s", err, page)
	}
}
