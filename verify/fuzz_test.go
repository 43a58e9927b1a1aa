package verify

import (
	"context"
	"errors"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/stonegame"
)

// Stone Game rejects a row of odd length, so only its generator can turn these bytes into a check.
func TestFuzzingChecksAGameThatRejectsTheBytes(t *testing.T) {
	game, data := stonegame.Game(), []byte{0, 5, 1, 4}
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
