// Package stacks reads a pprof profile, and returns its samples as plain call stacks with one cost each.
// It draws those as a flame graph, or two sets of them as a differential one, on a page that opens
// offline. For that they are merged into one tree of calls, which is laid out once for each profile.
package stacks

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/pprof/profile"
)

// Kind is what the samples of a profile measure.
type Kind string

const (
	Time        Kind = "cpu" // in nanoseconds
	Bytes       Kind = "alloc_space"
	Allocations Kind = "alloc_objects"
)

// Frame is one call in a stack. A call that the compiler inlined has a frame like any other.
type Frame struct {
	Function, File string
	Line           int
	StartLine      int // where the function is declared, or 0 if that is not known
}

// Stack is a chain of calls, and what was spent at its end.
type Stack struct {
	Frames  []Frame // the innermost first
	Cost    float64
	Samples float64 // behind Cost, in a profile of time
}

// Parse reads a pprof file, which must be whole and must measure kind.
func Parse(data []byte, kind Kind) (*profile.Profile, error) {
	parsed, err := profile.ParseData(data)
	if err != nil {
		return nil, fmt.Errorf("the profile was not written whole: %w", err)
	}
	if Column(parsed, kind) < 0 {
		return nil, fmt.Errorf("the profile does not measure %s", kind)
	}
	for _, sample := range parsed.Sample {
		dropPreemption(sample)
	}
	return parsed, nil
}

// dropPreemption charges a sample in runtime.asyncPreempt to the function that it interrupted. On a busy
// machine, the profiler's signal often arrives together with the one that preempts a goroutine. The sample
// then shows the first instruction of asyncPreempt, although the time was spent before it.
func dropPreemption(sample *profile.Sample) {
	if stack := sample.Location; len(stack) > 1 && len(stack[0].Line) > 0 && stack[0].Line[0].Function.Name == "runtime.asyncPreempt" {
		sample.Location = stack[1:]
	}
}

// Column returns the index of kind among the values of each sample, or -1.
func Column(p *profile.Profile, kind Kind) int {
	return slices.IndexFunc(p.SampleType, func(t *profile.ValueType) bool { return t.Type == string(kind) })
}

// Of returns the stacks that cost anything, in a profile that measures kind.
func Of(p *profile.Profile, kind Kind) (all []Stack) {
	cost, count := Column(p, kind), Column(p, "samples")
	for _, sample := range p.Sample {
		stack := Stack{Frames: Frames(sample), Cost: float64(sample.Value[cost])}
		if count >= 0 {
			stack.Samples = float64(sample.Value[count])
		}
		if stack.Cost > 0 && len(stack.Frames) > 0 {
			all = append(all, stack)
		}
	}
	return all
}

// Frames returns a sample's calls, the innermost first.
func Frames(sample *profile.Sample) (frames []Frame) {
	for _, location := range sample.Location {
		for _, line := range location.Line {
			frames = append(frames, Frame{line.Function.Name, line.Function.Filename, int(line.Line), int(line.Function.StartLine)})
		}
	}
	return frames
}

// Calls reports whether the function is among the frames.
func Calls(frames []Frame, function string) bool {
	return slices.ContainsFunc(frames, func(f Frame) bool { return f.Function == function })
}

// Total returns the cost of all the stacks.
func Total(all []Stack) (total float64) {
	for _, stack := range all {
		total += stack.Cost
	}
	return total
}

// Scale returns the stacks with each cost multiplied by factor.
func Scale(all []Stack, factor float64) []Stack {
	scaled := slices.Clone(all)
	for i := range scaled {
		scaled[i].Cost *= factor
	}
	return scaled
}

// ShortName returns a function's name without the folders of its package and its type arguments.
func ShortName(function string) string {
	if before, _, generic := strings.Cut(function, "["); generic {
		function = before + function[max(len(before), strings.LastIndexByte(function, ']')+1):]
	}
	return strings.ReplaceAll(function[strings.LastIndexByte(function, '/')+1:], "%2e", ".")
}
