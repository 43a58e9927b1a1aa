package profile

import (
	"slices"
	"testing"

	"example.com/solvebench/internal/base/stacks"
)

func TestAStackStartsAtTheSolversOwnFile(t *testing.T) {
	var frames []stacks.Frame // the innermost first
	for _, file := range []string{"/go/map.go", "/game/memo.go", "/game/memo.go", "/game/mapmemo.go", "/kit/meter.go"} {
		frames = append(frames, stacks.Frame{File: file})
	}
	for file, want := range map[string]int{"memo.go": 3, "game/memo.go": 3, "other.go": 5, "": 5} {
		if got := (recording{solverFile: file}).withoutHarness(frames); !slices.Equal(got, frames[:want]) {
			t.Errorf("a solver in %q keeps %v", file, got)
		}
	}
}
