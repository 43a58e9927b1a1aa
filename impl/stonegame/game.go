// Package stonegame is Stone Game: Predict the Winner, except that a tie is not a win.
package stonegame

import (
	"embed"
	"slices"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/predictwinner"
	"example.com/solvebench/internal/gamekit"
)

//go:embed *.go
var sources embed.FS

// Game returns the game. Its input is any row, not just those that LeetCode promises.
func Game() impl.Game {
	game := predictwinner.Game()
	game.Name, game.Title = "stone-game", "Stone Game"
	game.Summary = "Players take turns to take a pile from either end of a row. " +
		"Can the first player finish with more stones than the second?"
	game.Params = []string{"piles"}
	game.Answer = gamekit.StrictWin
	game.LeetCode = impl.LeetCode{
		Number:  877,
		Methods: []string{"stoneGame"},
		Limits:  impl.Limits{MinSize: 2, MaxSize: 500, MinValue: 1, MaxValue: 500},
		Keeps:   parityDecides,
		Promise: "an even length and an odd sum",
	}
	game.Checks.Examples = []impl.Case{
		gamekit.Scored(impl.Input{5, 3, 4, 5}, "true", 1),
		gamekit.Scored(impl.Input{3, 7, 2, 3}, "true", 5),
		gamekit.Scored(impl.Input{1, 2, 4, 3}, "false", 0),
	}
	game.Checks.Exhaustive.MaxSize = 6
	game.Workloads = workloads()
	game.Solvers = slices.Concat(game.Solvers, gamekit.WithSources(sources, "impl/stonegame", parity()))
	game.Faults = faults()
	game.Lesson.Tree, game.Lesson.Stepper = impl.Input{5, 3, 4, 7}, impl.Input{3, 9, 1, 2, 7, 5}
	game.Lesson.Advice = "The one to write by hand is dp-1d: two loops over one array, and right on every row. " +
		"Parity needs no work at all, but holds only under LeetCode's promise of an even length and an odd sum."
	return game
}

// workloads gives random rows of even length an odd sum, as LeetCode does.
func workloads() impl.Workloads {
	rows := gamekit.RowWorkloads(1, 500, "random-n20", "random-n500", "random-n5000")
	plain := rows.Input
	rows.Input = func(id string) (impl.Input, error) {
		piles, err := plain(id)
		if err == nil && strings.HasPrefix(id, "random") && len(piles)%2 == 0 && !parityDecides(piles) {
			piles[0] += piles[0]%2*2 - 1 // 1 and 2 swap, 3 and 4, and so on
		}
		return piles, err
	}
	return rows
}
