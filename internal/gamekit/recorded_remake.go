package gamekit

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"example.com/solvebench/impl"
)

// RemakeRecorded has the solver find the answers in the text of a file, in a subtest for each line that is
// estimated at no more than maxSteps. A line that differs is reported as it should read, so the way
// to record a new input is to add it with any answer.
func RemakeRecorded(t *testing.T, text string, solver impl.Solver, maxSteps float64) {
	lines, err := parseRecorded(text)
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
			t.Run(line.inputs(), func(t *testing.T) {
				if again, err := line.remake(t.Context(), solver); err != nil || again.String() != line.String() {
					t.Errorf("the line should read: %v (error: %v)", again, err)
				}
			})
		}
	}
	if remade == 0 {
		t.Error("no line was made again")
	}
}

// remake returns the line with the answers that the solver gives.
func (l recordedLine) remake(ctx context.Context, solver impl.Solver) (recordedLine, error) {
	var won, lost []int64
	for last := l.First; last <= l.Last; last++ {
		result, err := solver.Solve(ctx, l.input(last), impl.Options{})
		if err != nil {
			return l, err
		}
		if result.Answer == impl.Bool(true) {
			won = append(won, last)
		} else {
			lost = append(lost, last)
		}
	}
	if l.Answer, l.Except = true, lost; len(lost) > len(won) {
		l.Answer, l.Except = false, won
	}
	return l, nil
}

// inputs writes the part of the line before the answer.
func (l recordedLine) inputs() string {
	if l.Last > l.First {
		return fmt.Sprintf("%s..%d", spaced(l.input(l.First)), l.Last)
	}
	return spaced(l.input(l.First))
}

// String writes the line as a file holds it.
func (l recordedLine) String() string {
	if len(l.Except) > 0 {
		return fmt.Sprintf("%s %t except %s", l.inputs(), l.Answer, spaced(l.Except))
	}
	return fmt.Sprintf("%s %t", l.inputs(), l.Answer)
}

func spaced(numbers []int64) string { return strings.Trim(fmt.Sprint(numbers), "[]") }
