package verify

import (
	"context"
	"errors"
	"fmt"
	"log"

	"example.com/solvebench/impl"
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
	err = c.runLayers()
	return c.report, errors.Join(ctx.Err(), err)
}
