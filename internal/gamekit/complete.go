package gamekit

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/bigo"
	"example.com/solvebench/internal/base/lazy"
)

// Complete returns the game with a default for each part that it leaves out, or an error that
// names a required part that is missing or unusable. Every public entry point passes its games
// through it, so no other code checks for a missing part. Completing a game twice changes nothing.
func Complete(game impl.Game) (impl.Game, error) {
	if game.Row && len(game.Params) == 0 {
		game.Params = []string{"row"}
	}
	if err := cmp.Or(checkParts(game), checkRules(game), checkSolveFuncs(game)); err != nil {
		return game, fmt.Errorf("game %q: %w", game.Name, err)
	}
	return withDefaults(game), nil
}

// CompleteAll is [Complete] for the games of a program, which need names that can be typed. It also
// estimates missing costs, and tries each game's generator and examples, so that a slip in those is
// not blamed on a solver.
func CompleteAll(games []impl.Game) ([]impl.Game, error) {
	var completed []impl.Game
	for _, game := range games {
		game, err := Complete(game)
		if err != nil {
			return nil, err
		}
		if err := cmp.Or(checkName(game.Name, "house-robber"), checkLadder(game), checkInputs(game)); err != nil {
			return nil, fmt.Errorf("game %q: %w", game.Name, err)
		}
		if _, err := FindGame(completed, game.Name); err == nil {
			return nil, fmt.Errorf("two games are named %q", game.Name)
		}
		completed = append(completed, WithCosts(game))
	}
	return completed, nil
}

// Names go into command lines, file names and the names of benchmarks.
var plainName = lazy.Regexp(`^\pL[\pL\pN_.-]*$`)

func checkName(name, example string) error {
	if !plainName().MatchString(name) {
		return fmt.Errorf("its Name must start with a letter and have only letters, digits and hyphens, as in %q", example)
	}
	return nil
}

func checkParts(game impl.Game) error {
	switch limits := game.Checks.Random; {
	case len(game.Params) == 0:
		return errors.New(`it has no Params; name its arguments, as in []string{"nums"}`)
	case game.Checks.Generate == nil:
		return errors.New("it has no Checks.Generate; give it a generator of random inputs, such as kit.RandomRow")
	case limits.MaxSize < max(1, limits.MinSize) || limits.MinSize < 0:
		return fmt.Errorf("its Checks.Random has sizes from %d to %d; set MinSize and MaxSize to the range that the generator draws from",
			limits.MinSize, limits.MaxSize)
	case limits.MaxValue < limits.MinValue:
		return fmt.Errorf("its Checks.Random has values from %d to %d; MaxValue must be at least MinValue", limits.MinValue, limits.MaxValue)
	case game.Scored && game.Solo:
		return errors.New("it is both Scored and Solo, but only a game for two players has a lead")
	case game.Table != nil && (game.Table.Totals == nil || game.Table.Cost == nil || game.Table.Losing == nil):
		return errors.New("its Table needs all of Totals, Cost and Losing")
	case game.Workloads.Input == nil && (len(game.Workloads.Default) > 0 || game.Workloads.OfSize != nil):
		return errors.New("its Workloads name inputs but have no Input to build them; see kit.Workloads")
	}
	for _, law := range game.Checks.Laws {
		if law.Name == "" || law.Check == nil {
			return fmt.Errorf("its law %q needs both a Name and a Check", law.Name)
		}
	}
	return nil
}

func checkRules(game impl.Game) error {
	switch rules := game.Rules; {
	case rules.Moves == nil && rules.Start != nil:
		return errors.New("its Rules have a Start but no Moves")
	case rules.Moves != nil && (rules.Start == nil || rules.End == nil || rules.Work == nil):
		return errors.New("its Rules need Start, End and Work as well as Moves")
	}
	return nil
}

func checkSolveFuncs(game impl.Game) error {
	for _, solver := range slices.Concat(game.Solvers, game.Faults, game.Checks.References) {
		if solver.Solve == nil {
			return fmt.Errorf("solver %q has no Solve function; see kit.Number and kit.YesNo", solver.Name)
		}
	}
	return nil
}

func checkLadder(game impl.Game) error {
	if len(game.Solvers) == 0 {
		return errors.New("it has no Solvers; list the plainest one first")
	}
	var names []string
	for _, solver := range slices.Concat(game.Solvers, game.Faults) {
		if slices.Contains(names, solver.Name) {
			return fmt.Errorf("two solvers are named %q", solver.Name)
		}
		if err := checkSolver(solver); err != nil {
			return fmt.Errorf("solver %q: %w", solver.Name, err)
		}
		names = append(names, solver.Name)
	}
	if slices.ContainsFunc(game.Checks.References, func(reference impl.Solver) bool { return reference.Name == "" }) {
		return errors.New("each of its Checks.References needs a Name")
	}
	return nil
}

func checkSolver(solver impl.Solver) error {
	for _, bound := range []string{solver.Time, solver.States, solver.Space} {
		if _, err := bigo.Parse(bound); bound != "" && err != nil {
			return err
		}
	}
	return checkName(solver.Name, "brute-force")
}

func checkInputs(game impl.Game) (err error) {
	const draws, largest = 20, 12 // few and small, since every command waits for this
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("its Checks.Generate or Validate panics: %v", cause)
		}
	}()
	for i, example := range game.Checks.Examples {
		if err := game.Validate(example.Input); err != nil {
			return fmt.Errorf("its example %d is not a valid input: %w", i+1, err)
		}
	}
	r, limits := rand.New(rand.NewPCG(1, 1)), game.Checks.Random
	limits.MaxSize = max(limits.MinSize, min(limits.MaxSize, largest))
	for range draws {
		in := game.Checks.Generate(r, limits)
		if err := game.Validate(in); err != nil {
			return fmt.Errorf("its Checks.Generate drew %s, which is not a valid input: %w", ShowRow(in), err)
		}
		if size := game.Size(in); size < limits.MinSize || size > limits.MaxSize {
			return fmt.Errorf("its Checks.Generate was asked for a size from %d to %d, but drew %d; it must keep to the limits that it is given",
				limits.MinSize, limits.MaxSize, size)
		}
	}
	return nil
}
