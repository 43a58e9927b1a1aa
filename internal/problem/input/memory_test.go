package input

import (
	"strings"
	"testing"

	"example.com/solvebench/impl/nim"
	"example.com/solvebench/impl/predictwinner"
	"example.com/solvebench/internal/problem/budget"
)

func TestTextLimitFollowsTheGameAndTheBudget(t *testing.T) {
	row := predictwinner.Game()
	for want, got := range map[int64]int64{
		1 << 20:  TextLimit(nim.Game(), budget.Default()),
		1 << 30:  TextLimit(row, budget.Default()),
		10 << 20: TextLimit(row, budget.Budget{Bytes: 10 << 20}),
	} {
		if got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}

func TestARowIsRefusedOneNumberPastItsMemory(t *testing.T) {
	const fits = 1 << 18
	limits := budget.Budget{Bytes: 8 * fits}
	if in, _, err := ParseWithin(predictwinner.Game(), []byte(strings.Repeat("1, ", fits)), limits); err != nil || len(in) != fits {
		t.Errorf("got %d numbers, %v", len(in), err)
	}
	_, _, err := ParseWithin(predictwinner.Game(), []byte(strings.Repeat("1\n", fits+1)), limits)
	if err == nil || !strings.Contains(err.Error(), "a row of 262,145 numbers needs") {
		t.Errorf("got %v", err)
	}
}

func TestANamedRowPassesIfAnySolverMightTakeIt(t *testing.T) {
	game := predictwinner.Game()
	if err := CheckNamed(game, "random-n100000000", budget.Default(), game.Solvers...); err != nil {
		t.Error(err)
	}
	if err := CheckNamed(game, "random-n100000000", budget.Default(), game.Solvers[0]); err == nil {
		t.Errorf("%s was let through", game.Solvers[0].Name)
	}
}
