package source

import (
	"strings"
	"time"

	"example.com/solvebench/internal/base/stacks"
)

// Shares are the parts of a benchmark's time that its functions take, from 0 to 1. A function's
// part includes the library code that it calls, which the counters do not see.
type Shares map[string]float64

// Shares divides the CPU profile of a run whose timed part took so long. It returns nil if the
// profile is too thin to tell.
func (x *Index) Shares(profile []stacks.Stack, timed time.Duration, rates Rates) Shares {
	const leastCPU = 100 * time.Millisecond
	shares, total := Shares{}, 0.0
	for _, stack := range profile {
		name, inBenchmark := x.owner(stack)
		if _, perOperation := rates[name]; perOperation {
			shares[name] += stack.Cost
			total += stack.Cost
		} else if name == "" && inBenchmark {
			total += stack.Cost
		}
	}
	if total < float64(leastCPU) {
		return nil
	}
	for name := range shares {
		shares[name] = min(1, shares[name]/min(total, float64(timed))) // a binary without the driver profiles its setup too
	}
	return shares
}

// owner returns the innermost counted function on a stack.
func (x *Index) owner(stack stacks.Stack) (name string, inBenchmark bool) {
	for _, frame := range stack.Frames {
		if strings.HasSuffix(frame.File, "_test.go") || strings.HasPrefix(frame.Function, "testing.") {
			inBenchmark = true
		} else if place, found := x.AtFrame(frame.Function, frame.File, frame.Line); found {
			return place.Name, true
		}
	}
	return "", inBenchmark
}
