package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/gamekit"
)

// gamesKey holds, in a command's context, the games that were given to [Main].
type gamesKey struct{}

func ownGames(ctx context.Context) []impl.Game {
	games, _ := ctx.Value(gamesKey{}).([]impl.Game)
	return games
}

func allGames(cmd *cobra.Command) []impl.Game {
	if own := ownGames(cmd.Context()); len(own) > 0 {
		return own
	}
	return catalog.Games()
}

func findGame(cmd *cobra.Command, name string) (impl.Game, error) {
	if own := ownGames(cmd.Context()); len(own) > 0 {
		return gamekit.FindGame(own, name)
	}
	return catalog.Find(name)
}

// findGames returns the games in names, or all games if there are none.
func findGames(cmd *cobra.Command, names []string) ([]impl.Game, error) {
	if len(names) == 0 {
		return allGames(cmd), nil
	}
	var games []impl.Game
	for _, name := range withoutRepeats(names) {
		game, err := findGame(cmd, name)
		if err != nil {
			return nil, err
		}
		games = append(games, game)
	}
	return games, nil
}

// selection is a game and those of its solvers that a command works on.
type selection struct {
	game    impl.Game
	solvers []impl.Solver
}

// selectSolvers picks the named solvers, or the whole ladder if there are none, in ladder order.
// It drops games that have none of them, and fails on a name that no game has.
func selectSolvers(games []impl.Game, names []string) ([]selection, error) {
	var selections []selection
	found := map[string]bool{}
	for _, game := range games {
		solvers := game.Solvers
		if len(names) > 0 {
			solvers = slices.DeleteFunc(slices.Concat(game.Solvers, game.Faults),
				func(solver impl.Solver) bool { return !slices.Contains(names, solver.Name) })
		}
		for _, solver := range solvers {
			found[solver.Name] = true
		}
		if len(solvers) > 0 {
			selections = append(selections, selection{game, solvers})
		}
	}
	for _, name := range names {
		if found[name] {
			continue
		}
		if len(games) == 1 {
			_, err := games[0].FindSolver(name)
			return nil, err
		}
		return nil, fmt.Errorf("none of the games has a solver %q; see 'solvebench list'", name)
	}
	return selections, nil
}

func solverNames(solvers []impl.Solver) []string {
	names := make([]string, len(solvers))
	for i, solver := range solvers {
		names[i] = solver.Name
	}
	return names
}

func withoutRepeats[E comparable](items []E) []E {
	var unique []E
	for _, item := range items {
		if !slices.Contains(unique, item) {
			unique = append(unique, item)
		}
	}
	return unique
}

// completeGame completes a command's first argument.
func completeGame(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	var names []string
	for _, game := range allGames(cmd) {
		names = append(names, cobra.CompletionWithDesc(game.Name, game.Title))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
