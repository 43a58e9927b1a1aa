package verify

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/bigo"
	"example.com/solvebench/internal/gamekit"
)

// Solver runs the standard checks, and returns a [*Failure] if the solver is wrong.
// Of the solver's fields only Solve is needed. What it skips, for a game that leaves parts out, it logs.
func Solver(game impl.Game, solver impl.Solver) error {
	report, err := Run(context.Background(), game, solver, Options{})
	for _, note := range report.Notes {
		log.Print("verify: ", note)
	}
	switch {
	case err != nil:
		return err
	case report.Failure != nil:
		return report.Failure
	case report.Cases() == 0:
		return errors.New("nothing was checked: the solver refused every input")
	case report.Judged == 0:
		return errors.New("no result could be judged: give the game Rules, Checks.Examples or another solver")
	}
	return nil
}

// Run checks a solver. A wrong solver is no error, but a Failure in the report. Runs with the
// same options check the same inputs on every machine, unless [Options.TimeBudget] is set.
func Run(ctx context.Context, game impl.Game, solver impl.Solver, options Options) (Report, error) {
	game, solver, err := complete(game, solver, options)
	if err != nil {
		return Report{}, err
	}
	for i, given := range options.Cases {
		if err := game.Validate(given.Input); err != nil {
			return Report{}, fmt.Errorf("case %d: %w", i+1, err)
		}
	}
	c := newChecker(ctx, game, solver, options)
	defer c.caller.Close()
	if len(options.Cases) == 0 && game.Rules.Moves == nil {
		c.note("the game has no Rules, so there is no minimax, and solvers are held only against each other")
	}
	if len(options.Cases) == 0 && len(game.Checks.Laws) == 0 {
		c.note("the game has no Checks.Laws, so no laws are checked")
	}
	c.runStages(c.stages()...)
	return c.report, errors.Join(ctx.Err(), c.err)
}

// complete fills in what a game and a solver may leave out, or says which required part is missing.
func complete(game impl.Game, solver impl.Solver, options Options) (impl.Game, impl.Solver, error) {
	if solver.Solve == nil || slices.ContainsFunc(solver.Variants, func(s impl.Solver) bool { return s.Solve == nil }) {
		return game, solver, errors.New("the solver, or a variant of it, has no Solve function")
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
