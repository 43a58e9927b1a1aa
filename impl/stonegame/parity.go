package stonegame

import (
	"context"
	"errors"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

// On a row of even length, the first player can take all the even places or all the odd ones.
// With an odd sum those two cannot tie, so one of them wins.
func parity() impl.Solver {
	return impl.Solver{
		Name: "parity", File: "parity.go",
		Idea: "With an even length and an odd sum, taking every other pile always wins.",
		Time: "1", States: "1", Space: "1",
		AnswerOnly: true, Partial: true,
		Cost: func(piles impl.Input) (impl.Cost, error) {
			if !parityDecides(piles) {
				return impl.Cost{}, errors.New("takes only rows of even length and odd sum")
			}
			return impl.Cost{Steps: 1}, nil
		},
		Solve: func(context.Context, impl.Input, impl.Options) (impl.Result, error) {
			return impl.Result{Answer: impl.Bool(true), States: 1}, nil
		},
	}
}

func parityDecides(piles impl.Input) bool {
	return len(piles)%2 == 0 && gamekit.Sum(piles)%2 != 0
}
