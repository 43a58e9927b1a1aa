package profile

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/stacks"
)

// fewestSamples puts the share of a function that takes half the time within about 20 points.
const fewestSamples = 25

// Function is what was spent in a function itself, and with all that it called.
type Function struct {
	Name       string `json:"name"`
	Flat       int64  `json:"flat"`
	Cumulative int64  `json:"cumulative"`
}

// Line is what a line costs, with what the standard library and the runtime do on its behalf.
type Line struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Function string `json:"function"`
	Cost     int64  `json:"cost"`
}

// Difference compares one call with one of another solver.
type Difference struct {
	Impl string `json:"impl"`
	// File is the other solver's profile, scaled to as many calls, for `go tool pprof -diff_base`.
	File      string   `json:"file"`
	Old       float64  `json:"old"` // the other solver's
	New       float64  `json:"new"`
	Functions []Change `json:"functions"` // the largest first
}

// Change is what a function itself costs in one call of each solver.
type Change struct {
	Name string  `json:"name"`
	Old  float64 `json:"old"`
	New  float64 `json:"new"`
}

// summarise fills in the totals, the functions and the lines.
func (r *Report) summarise(recorded recording) {
	all := recorded.stacks()
	r.Calls, r.Total, r.Warning = recorded.calls, int64(stacks.Total(all)), recorded.warning()
	r.Functions, r.Lines = []Function{}, []Line{}
	for name, flat := range flatCosts(all) {
		function := Function{Name: name, Flat: int64(flat)}
		for _, stack := range all {
			if stacks.Calls(stack.Frames, name) {
				function.Cumulative += int64(stack.Cost)
			}
		}
		r.Functions = append(r.Functions, function)
	}
	slices.SortFunc(r.Functions, func(a, b Function) int { return cmp.Or(cmp.Compare(b.Flat, a.Flat), cmp.Compare(a.Name, b.Name)) })
	lines := map[stacks.Frame]float64{}
	for _, stack := range all {
		if own := slices.IndexFunc(stack.Frames, func(f stacks.Frame) bool { return !inStandardLibrary(f) }); own >= 0 {
			lines[stack.Frames[own]] += stack.Cost
		}
	}
	for frame, cost := range lines {
		file, _ := locate(frame)
		r.Lines = append(r.Lines, Line{file, frame.Line, frame.Function, int64(cost)})
	}
	slices.SortFunc(r.Lines, func(a, b Line) int {
		return cmp.Or(cmp.Compare(b.Cost, a.Cost), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
}

// warning says so if a CPU profile has too few samples to trust, and is otherwise empty.
func (r recording) warning() string {
	samples := 0
	for _, stack := range r.stacks() {
		samples += int(stack.Samples)
	}
	if r.mode != CPU || samples >= fewestSamples {
		return ""
	}
	return fmt.Sprintf("the run was too short to profile: Go takes a sample every 10 ms, and got %s; use --benchtime 1s or more",
		display.Counted(samples, "sample"))
}

// flatCosts returns what each function itself costs, without its callees.
func flatCosts(all []stacks.Stack) map[string]float64 {
	costs := map[string]float64{}
	for _, stack := range all {
		costs[stack.Frames[0].Function] += stack.Cost
	}
	return costs
}

// compare returns the difference of two profiles of one call each. The other's is saved as file.
func compare(own, other stacks.FlameProfile, file string) *Difference {
	d := &Difference{other.Name, file, stacks.Total(other.Stacks), stacks.Total(own.Stacks), []Change{}}
	before, after := flatCosts(other.Stacks), flatCosts(own.Stacks)
	either := maps.Clone(before)
	maps.Copy(either, after)
	for name := range either {
		d.Functions = append(d.Functions, Change{name, before[name], after[name]})
	}
	slices.SortFunc(d.Functions, func(a, b Change) int {
		return cmp.Or(cmp.Compare(math.Abs(b.New-b.Old), math.Abs(a.New-a.Old)), cmp.Compare(a.Name, b.Name))
	})
	return d
}

// locate names a frame's file from the root of solvebench's source. The text of its line is not at hand.
func locate(frame stacks.Frame) (file, text string) {
	return strings.TrimPrefix(frame.File, sourceRoot()), ""
}

// sourceRoot is how the compiler names solvebench's own folder.
var sourceRoot = sync.OnceValue(func() string {
	_, file, _, _ := runtime.Caller(0)
	return strings.TrimSuffix(path.Dir(file), "internal/ladder/profile")
})

var mainModule = sync.OnceValue(func() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		first, _, _ := strings.Cut(info.Main.Path, "/")
		return first
	}
	return ""
})

// inStandardLibrary reports whether a frame is in the standard library, by the go command's rule: any
// other import path starts with a host name, unless it is the main module's.
func inStandardLibrary(frame stacks.Frame) bool {
	name, _, _ := strings.Cut(frame.Function, "[")
	first, _, nested := strings.Cut(name, "/")
	if !nested {
		first, _, _ = strings.Cut(name, ".")
	}
	return !strings.Contains(first, ".") && first != "main" && first != mainModule()
}
