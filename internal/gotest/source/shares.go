package source

import (
	"os"
	"strings"
	"time"

	"example.com/solvebench/internal/base/stacks"
)

// Shares are the parts of a benchmark's time that its functions take, from 0 to 1. A function's
// part includes the library code that it calls, which the counters do not see.
type Shares map[string]float64

// ReadShares reads the CPU profile of a run whose timed part took so long. It returns nil if the
// profile is too thin to tell.
func (x *Index) ReadShares(filename string, timed time.Duration, rates Rates) (Shares, error) {
	const leastCPU = 100 * time.Millisecond
	data, err := os.ReadFile(filename)
	if err != nil {
		return nil, err
	}
	cpu, err := stacks.Parse(data, stacks.Time)
	if err != nil {
		return nil, err
	}
	shares, total := Shares{}, 0.0
	for _, stack := range stacks.Of(cpu, stacks.Time) {
		name, inBenchmark := x.owner(stack)
		if _, perOperation := rates[name]; perOperation {
			shares[name] += stack.Cost
			total += stack.Cost
		} else if name == "" && inBenchmark {
			total += stack.Cost
		}
	}
	if total < float64(leastCPU) {
		return nil, nil
	}
	for name := range shares {
		shares[name] = min(1, shares[name]/min(total, float64(timed))) // total may include setup
	}
	return shares, nil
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
