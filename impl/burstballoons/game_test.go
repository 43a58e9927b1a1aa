package burstballoons

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/solvebench/impl"
)

func answerOf(t *testing.T, solver impl.Solver, row impl.Input) impl.Answer {
	result, err := solver.Solve(t.Context(), row, impl.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result.Answer
}

// The method rests on an exchange argument, in which ties and zeros are the delicate cases.
func TestHeaviestFirstAgreesWithTheTable(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		row := generate(r, impl.Limits{MinSize: 1, MaxSize: 30, MaxValue: largestNumber})
		if got, want := answerOf(t, heaviestFirst(), row), answerOf(t, table(), row); got != want {
			t.Fatalf("%v: got %s, want %s", row, got, want)
		}
	}
}

func TestTheBestOrderPaysTheAnswer(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		row := generate(r, impl.Limits{MinSize: 1, MaxSize: 40, MaxValue: 100})
		order, total := bestOrder(row)
		burst := 0
		paid := burstBy(row, func([]int64) int {
			index := order[burst]
			for _, gone := range order[:burst] {
				if gone < order[burst] {
					index--
				}
			}
			burst++
			return index
		})
		if want := answerOf(t, rowByRow(), row); Game().Answer(row, paid) != want || total != paid {
			t.Fatalf("%v: the order %v pays %d, want %s", row, order, paid, want)
		}
	}
}

// Stored results refer to inputs by name, so a name must never change its meaning.
func TestWorkloadsNeverChange(t *testing.T) {
	for id, want := range map[string]impl.Input{"random-n3": {35, 26, 85}, "valley-n5": {5, 3, 1, 2, 4}, "equal-n2": {100, 100}} {
		if got, err := workloads().Input(id); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s is %v, %v", id, got, err)
		}
	}
}
