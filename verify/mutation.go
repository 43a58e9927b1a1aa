//go:build mutation

package verify

import (
	"cmp"
	"context"
	"slices"

	"example.com/solvebench/impl"
)

// FirstFailure is for scripts/mutation, and no part of the API. It makes the checks of a standard
// [Run], but starts with the last layer, which kills most mutants, and does not diagnose a failure.
func FirstFailure(ctx context.Context, game impl.Game, solver impl.Solver) (layer string, _ *Failure, _ error) {
	game, solver, err := complete(game, solver, Options{})
	if err != nil {
		return "", nil, err
	}
	c := newChecker(ctx, game, solver, Options{})
	c.undiagnosed = true
	stages := slices.DeleteFunc(c.schedule(), func(s stage) bool { return s.byCost == nil })
	for _, stage := range slices.Concat(stages[len(stages)-1:], stages[:len(stages)-1]) {
		layer := c.layer(stage.layer)
		err := stage.byCost(c, layer)
		if failure := cmp.Or(layer.Failure, c.report.PeerFailure, c.wrongRefusal()); failure != nil || err != nil {
			return stage.layer, failure, err
		}
	}
	return "", nil, nil
}
