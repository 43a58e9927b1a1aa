package perfect

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/minimax"
)

func TestSolverAndMinimaxWeighEveryMoveAlike(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, game := range catalog.Games() {
		limits := game.Checks.Random
		limits.MaxSize = 30
		for i := 0; i < 50 && game.Rules.Rest != nil; i++ {
			in := game.Checks.Generate(r, limits)
			reference, _ := New(game, in, budget.Default())
			solver, ok := withSolver(game, in, budget.Default())
			if !ok || reference.By != minimax.Name {
				t.Fatalf("%s %v: no two players", game.Name, in)
			}
			for s := reference.Start(); !reference.Over(s); {
				want, _ := reference.Options(t.Context(), s)
				if got, err := solver.Options(t.Context(), s); err != nil || !slices.Equal(got, want) {
					t.Fatalf("%s %v at %+v: got %v, %v, want %v", game.Name, in, s, got, err, want)
				}
				s = s.After(want[r.IntN(len(want))].Move)
			}
		}
	}
}

func TestLargeInputsNeedASolverForEveryPosition(t *testing.T) {
	nim, _ := catalog.Find("nim")
	if player, err := New(nim, impl.Input{1 << 62}, budget.Default()); err != nil || player.By != "mod-four" {
		t.Errorf("got %+v, %v", player, err)
	}
	canIWin, _ := catalog.Find("can-i-win")
	if _, err := New(canIWin, impl.Input{28, 305}, budget.Default()); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestWhoATieGoesTo(t *testing.T) {
	for name, want := range map[string]Outcome{"predict-the-winner": Win, "stone-game-ii": Draw} {
		game, _ := catalog.Find(name)
		tied := impl.Input{1, 0, 1, 0}
		if first, second := OutcomeFor(First, game, tied, 0), OutcomeFor(Second, game, tied, 0); first != want || second != -want {
			t.Errorf("%s: got %v and %v", name, first, second)
		}
	}
}
