//go:build mutation

package verify

import (
	"cmp"
	"context"
	"slices"

	"example.com/solvebench/impl"
)

// FirstFailure is for scripts/mutation, and no part of the API. It makes the checks of a standard
// [Run] on a completed game, but starts with the last layer, which kills most mutants, and does not
// diagnose a failure.
func FirstFailure(ctx context.Context, game impl.Game, solver impl.Solver) (layer string, _ *Failure, _ error) {
	c := newChecker(ctx, game, solver, Options{})
	defer c.caller.Close()
	c.undiagnosed = true
	stages := c.stages()
	for _, stage := range slices.Concat(stages[len(stages)-1:], stages[:len(stages)-1]) {
		c.runStages(stage)
		if failure := cmp.Or(c.report.Failure, c.report.PeerFailure); failure != nil || c.err != nil {
			return stage.layer, failure, c.err
		}
	}
	return "", nil, nil
}
