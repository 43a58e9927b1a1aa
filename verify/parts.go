package verify

import (
	"errors"
	"fmt"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/bigo"
	"example.com/solvebench/internal/gamekit"
)

// complete fills in what a game and a solver may leave out, or says which required part is missing.
func complete(game impl.Game, solver impl.Solver, options Options) (impl.Game, impl.Solver, error) {
	if slices.ContainsFunc(append([]impl.Solver{solver}, solver.Variants...), func(s impl.Solver) bool { return s.Solve == nil }) {
		return game, solver, errors.New("the solver, or a variant of it, has no Solve function")
	}
	if game.Row && len(game.Params) == 0 {
		game.Params = []string{"row"}
	}
	if len(options.Cases) > 0 && game.Checks.Generate == nil { // given cases need no generator
		game.Checks.Generate = gamekit.GenerateRow
		game.Checks.Random.MaxSize = max(1, game.Checks.Random.MaxSize)
	}
	promised := game.LeetCode.Limits != impl.Limits{}
	game, err := gamekit.Complete(game)
	if err != nil {
		return game, solver, err
	}
	if !promised && solver.Cost == nil && solver.Time != "" {
		// With no limits that it must manage, a solver is held to the bound that it declares.
		if _, err := bigo.Parse(solver.Time); err != nil {
			return game, solver, fmt.Errorf("the solver's Time: %w", err)
		}
		solver.Cost = gamekit.CostFromBounds(game, solver)
	}
	return gamekit.WithCosts(game), solver, nil
}

func (c *checker) note(text string) {
	if !slices.Contains(c.report.Notes, text) {
		c.report.Notes = append(c.report.Notes, text)
	}
}

// noteMissingParts covers the parts that are no layer of their own.
func (c *checker) noteMissingParts() {
	if c.game.Rules.Moves == nil {
		c.note("the game has no Rules, so there is no minimax, and solvers are held only against each other")
	}
	if len(c.game.Checks.Laws) == 0 {
		c.note("the game has no Checks.Laws, so no laws are checked")
	}
}
