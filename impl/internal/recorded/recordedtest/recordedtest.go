// Package recordedtest finds a game's recorded answers again.
package recordedtest

import (
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/internal/recorded"
)

// Remake has the solver find the answers in the text of a file, in a subtest for each line that is
// estimated at no more than maxSteps. A line that differs is reported as it should read, so the way
// to record a new input is to add it with any answer.
func Remake(t *testing.T, text string, solver impl.Solver, maxSteps float64) {
	lines, err := recorded.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	remade := 0
	for _, line := range lines {
		cost, err := solver.Cost(append(line.Leading, line.Last))
		if err != nil {
			t.Errorf("%s cannot make the line %q again: %v", solver.Name, line, err)
		} else if cost.Steps*float64(line.Last-line.First+1) <= maxSteps {
			remade++
			t.Run(line.Inputs(), func(t *testing.T) {
				if again, err := line.Remake(t.Context(), solver); err != nil || again.String() != line.String() {
					t.Errorf("the line should read: %v (error: %v)", again, err)
				}
			})
		}
	}
	if remade == 0 {
		t.Error("no line was made again")
	}
}
