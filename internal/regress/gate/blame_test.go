package gate

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/pprof/profile"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/stacks"
	"example.com/solvebench/internal/gotest/source"
	"example.com/solvebench/internal/regress/compare"
)

const baseCode = `package m
func Outer() {
	Inner()
}
func Inner() {
	Leaf()
}
func Leaf() {
	spin()
}`

func indexOf(t *testing.T, code string) *source.Index {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "m.go"), []byte(code), 0o666); err != nil {
		t.Fatal(err)
	}
	return source.NewIndex(map[string]string{"m": dir})
}

// stack reads frames such as "m.Outer:3 bytes.Clone", the outermost first. Each sample costs 1.
func stack(samples float64, frames string) stacks.Stack {
	s := stacks.Stack{Cost: samples, Samples: samples}
	for _, text := range strings.Fields(frames) {
		name, line, own := strings.Cut(text, ":")
		frame := stacks.Frame{Function: name, File: "/go/library.go"}
		if own {
			frame.File = "m/m.go"
			fmt.Sscan(line, &frame.Line)
		}
		s.Frames = append([]stacks.Frame{frame}, s.Frames...)
	}
	return s
}

func describe(e *compare.Explanation) string {
	var parts []string
	for _, f := range e.Functions {
		parts = append(parts, fmt.Sprintf("%s %v +%.0f", f.Name, f.Edited, f.New-f.Old))
	}
	for _, l := range e.Lines {
		parts = append(parts, strings.TrimSpace(fmt.Sprintf("%s:%d %v %s", l.File, l.Line, l.Edited, l.In)))
	}
	return strings.Join(parts, "; ")
}

func TestBlame(t *testing.T) {
	before := []stacks.Stack{stack(300, "m.Outer:3 m.Inner:6 m.Leaf:9")}
	for name, c := range map[string]struct {
		old, new string
		after    []stacks.Stack
		want     string
	}{
		"library code on a line's behalf": {"\tLeaf()", "\tLeaf()\n\tbytes.Clone(b)",
			[]stacks.Stack{stack(300, "m.Outer:3 m.Inner:6 m.Leaf:10"), stack(100, "m.Outer:3 m.Inner:7 bytes.Clone runtime.mallocgc")},
			"m.Inner true +100; m.go:7 true bytes.Clone"},
		"a new call of old code": {"\tInner()", "\tInner()\n\tLeaf()",
			[]stacks.Stack{stack(300, "m.Outer:3 m.Inner:7 m.Leaf:10"), stack(300, "m.Outer:4 m.Leaf:10")},
			"m.Outer true +300; m.Leaf false +300; m.go:4 true m.Leaf; m.go:10 false"},
		"no function edited": {"package m", "package m; const rounds = 2",
			[]stacks.Stack{stack(600, "m.Outer:3 m.Inner:6 m.Leaf:9")},
			"m.Leaf false +300; m.go:9 false"},
		"a reworded line beside the collector": {"spin()", "spin(0)",
			[]stacks.Stack{stack(300, "m.Outer:3 m.Inner:6 m.Leaf:9"), stack(100, "runtime.gcBgMarkWorker runtime.scanobject")},
			"(garbage collector and scheduler) false +100"},
		"a reworded line beside a new one": {"\tspin()", "\tspin(0)\n\tbytes.Clone(b)",
			[]stacks.Stack{stack(300, "m.Outer:3 m.Inner:6 m.Leaf:9"), stack(100, "m.Outer:3 m.Inner:6 m.Leaf:10 bytes.Clone")},
			"m.Leaf true +100; m.go:10 true bytes.Clone"},
		"no rise": {"spin()", "spin(0)", before, ""},
	} {
		r := recording{unit: benchfile.Time, stacks: [2][]stacks.Stack{before, c.after}, ratioError: 0.01}
		e, _ := r.blame([2]*source.Index{indexOf(t, baseCode), indexOf(t, strings.Replace(baseCode, c.old, c.new, 1))}, filepath.Base)
		if got := describe(e); got != c.want || e.WithinNoise != (c.want == "") {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAProfileThatMissesTheRiseBlamesNothing(t *testing.T) {
	sources := [2]*source.Index{indexOf(t, baseCode), indexOf(t, baseCode)}
	leaf := func(bytes float64) []stacks.Stack {
		return []stacks.Stack{{Frames: stack(1, "m.Leaf:9").Frames, Cost: bytes}}
	}
	for measured, want := range map[float64]string{1: "m.Leaf false +1; m.go:9 false", 20: ""} {
		r := recording{unit: benchfile.Bytes, stacks: [2][]stacks.Stack{leaf(24), leaf(25)}, measuredRise: measured}
		if e, _ := r.blame(sources, filepath.Base); describe(e) != want || e.WithinNoise != (want == "") {
			t.Errorf("with a measured rise of %v B: got %q, want %q", measured, describe(e), want)
		}
	}
}

func TestSamplingNoiseIsSeldomBlamed(t *testing.T) {
	// All three functions get 4% slower, which is far less than 300 samples can show in any of them.
	sources := [2]*source.Index{indexOf(t, baseCode), indexOf(t, baseCode)}
	random, blamed := rand.New(rand.NewPCG(1, 2)), 0
	for range 200 {
		r := recording{unit: benchfile.Time, ratioError: 0.01}
		for side, scale := range []float64{1, 1.04} {
			var counts [3]float64
			for range 300 {
				counts[random.IntN(3)]++
			}
			r.stacks[side] = stacks.Scale([]stacks.Stack{stack(counts[0], "m.Outer:3"), stack(counts[1], "m.Inner:6"), stack(counts[2], "m.Leaf:9")}, scale)
		}
		if e, _ := r.blame(sources, filepath.Base); !e.WithinNoise {
			blamed++
		}
	}
	if blamed > 2 {
		t.Errorf("noise was blamed in %d of 200 runs", blamed)
	}
}

func TestOverhead(t *testing.T) {
	for frames, want := range map[string]bool{
		"testing.(*B).runN m.BenchmarkX.func1 m.Work":                 false,
		"runtime.gcBgMarkWorker":                                      false,
		"testing.(*B).runN m.BenchmarkX m.Load":                       true,
		"testing.(*B).runN runtime.GC":                                true,
		"testing.(*B).runN m.BenchmarkX.func1 testing.(*B).StopTimer": true,
		"runtime.main m.init":                                         true,
	} {
		if got := isOverhead(stack(1, frames).Frames, "BenchmarkX/a"); got != want {
			t.Errorf("%s: got %v", frames, got)
		}
	}
}

func TestAPauseOfTheProfiledProcessIsNotWaiting(t *testing.T) {
	function := &profile.Function{ID: 1, Name: "m.Leaf"}
	location := &profile.Location{ID: 1, Line: []profile.Line{{Function: function}}}
	oneSecond := &profile.Profile{
		SampleType: []*profile.ValueType{{Type: "samples"}, {Type: "cpu"}}, PeriodType: &profile.ValueType{},
		Sample:   []*profile.Sample{{Location: []*profile.Location{location}, Value: []int64{100, 1e9}}},
		Location: []*profile.Location{location}, Function: []*profile.Function{function},
	}
	rounds := []*profile.Profile{oneSecond}
	sides := [2]timeProfile{{rounds, time.Second, 1000}, {rounds, 5 * time.Second, 1000}}
	for measured, waits := range map[compare.Percent]bool{10: false, 400: true} {
		r, err := scaleTime(sides, compare.Row{Unit: benchfile.Time, Old: 1e-3, Delta: measured, Interval: &compare.Interval{}})
		if err != nil || (len(r.stacks[1]) == 2) != waits {
			t.Errorf("measured %v slower: got %+v, %v", measured, r, err)
		}
	}
}
