package budget

import (
	"errors"

	"example.com/solvebench/impl"
)

// Estimate gives the cost of some work on an input. An error means that no budget would be enough.
type Estimate func(impl.Input) (impl.Cost, error)

// HasEstimate reports whether a solver states its cost. One that does not is taken to manage exactly
// the inputs within LeetCode's limits.
func HasEstimate(solver impl.Solver) bool { return solver.Cost != nil }

var errNoEstimate = errors.New("has no cost estimate, and the input is past LeetCode's limits")

// EstimateOf returns the solver's own estimate. Without one, an input is free within LeetCode's
// limits and refused past them.
func EstimateOf(game impl.Game, solver impl.Solver) Estimate {
	if HasEstimate(solver) {
		return solver.Cost
	}
	return func(in impl.Input) (impl.Cost, error) {
		if !game.WithinLeetCode(in) {
			return impl.Cost{}, errNoEstimate
		}
		return impl.Cost{}, nil
	}
}

// MinimaxMoves estimates a plain minimax over the game's rules, with a step for each move.
func MinimaxMoves(game impl.Game) Estimate {
	return func(in impl.Input) (impl.Cost, error) { return impl.Cost{Steps: game.Rules.Work(in)}, nil }
}
