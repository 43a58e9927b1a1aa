package verify

import (
	"context"
	"errors"
	"slices"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/stonegame"
)

// The game rejects the row that these bytes stand for, so only its generator can turn them into a check.
func TestFuzzingChecksAGameThatRejectsTheBytes(t *testing.T) {
	game, data := stonegame.Game(), []byte{0, 5, 1, 4}
	rejected := decode(game, data)
	game.Validate = func(row impl.Input) error {
		if slices.Equal(row, rejected) {
			return errors.New("not this one")
		}
		return nil
	}
	if err := checkFuzzed(t.Context(), game, data); err != nil {
		t.Fatal(err)
	}
	game.Solvers[0].Solve = func(context.Context, impl.Input, impl.Options) (impl.Result, error) {
		return impl.Result{Value: -1}, nil
	}
	if _, found := errors.AsType[*Failure](checkFuzzed(t.Context(), game, data)); !found {
		t.Error("a wrong solver passed")
	}
}

func TestARowOfTheCorpusKeepsToTheGamesLargestSize(t *testing.T) {
	game := stonegame.Game()
	game.Checks.Random.MaxSize = 2
	if got, want := decode(game, []byte{0, 5, 1, 4}), (impl.Input{5, 1}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
