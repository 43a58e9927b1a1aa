package verify

import (
	"errors"
	"fmt"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/bigo"
	"example.com/solvebench/internal/kernel/gamekit"
)

// complete fills in what a game and a solver may leave out, or says which required part is missing.
func complete(game impl.Game, solver impl.Solver, options Options) (impl.Game, impl.Solver, error) {
	if solver.Solve == nil {
		return game, solver, errors.New("the solver has no Solve function")
	}
	for _, other := range slices.Concat(solver.Variants, game.Checks.References, game.Solvers) {
		if other.Solve == nil {
			return game, solver, fmt.Errorf("game %q: %q has no Solve function", game.Name, other.Name)
		}
	}
	if game.Row && len(game.Params) == 0 {
		game.Params = []string{"row"}
	}
	if err := checkRequiredParts(game, options); err != nil {
		return game, solver, fmt.Errorf("game %q: %w", game.Name, err)
	}
	promised := game.LeetCode.Limits != impl.Limits{}
	game = gamekit.WithDefaults(game)
	if !promised && solver.Cost == nil && solver.Time != "" {
		// With no limits that it must manage, a solver is held to the bound that it declares.
		if _, err := bigo.Parse(solver.Time); err != nil {
			return game, solver, fmt.Errorf("the solver's Time: %w", err)
		}
		alone := game
		alone.Solvers = []impl.Solver{solver}
		solver = gamekit.WithCosts(alone).Solvers[0]
	}
	return gamekit.WithCosts(game), solver, nil
}

// checkRequiredParts asks less than the command line does: a test needs no names that can be typed,
// and given cases need no generator.
func checkRequiredParts(game impl.Game, options Options) error {
	game.Name, game.Solvers, game.Faults, game.Checks.References, game.Table = "game", nil, nil, nil, nil
	if len(options.Cases) > 0 {
		game.Checks.Generate, game.Checks.Random = gamekit.GenerateRow, impl.Limits{MaxSize: 1}
	}
	_, err := gamekit.Complete(game)
	return errors.Unwrap(err)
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
