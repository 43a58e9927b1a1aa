// Package catalog lists the games.
package catalog

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/impl/burstballoons"
	"example.com/solvebench/impl/caniwin"
	"example.com/solvebench/impl/coinchange"
	"example.com/solvebench/impl/nim"
	"example.com/solvebench/impl/predictwinner"
	"example.com/solvebench/impl/stonegame"
	"example.com/solvebench/impl/stonegame2"
	"example.com/solvebench/impl/stonegame3"
	"example.com/solvebench/impl/stonegame4"
	"example.com/solvebench/internal/gamekit"
)

// entries has the two main games first. The names let [Find] build only the game that is asked for.
var entries = []struct {
	name  string
	build func() impl.Game
}{
	{"can-i-win", caniwin.Game},
	{"predict-the-winner", predictwinner.Game},
	{"stone-game", stonegame.Game},
	{"stone-game-ii", stonegame2.Game},
	{"stone-game-iii", stonegame3.Game},
	{"stone-game-iv", stonegame4.Game},
	{"nim", nim.Game},
	{"coin-change", coinchange.Game},
	{"burst-balloons", burstballoons.Game},
}

// Games returns every game, the two main ones first. The caller may change what it gets.
func Games() []impl.Game {
	games := make([]impl.Game, len(entries))
	for i, entry := range entries {
		var err error
		if games[i], err = gamekit.Complete(entry.build()); err != nil {
			panic(err) // a slip in this repository, which every test shows
		}
	}
	return games
}

// Find returns the game with the given name.
func Find(name string) (impl.Game, error) {
	for _, entry := range entries {
		if entry.name == name {
			return gamekit.Complete(entry.build())
		}
	}
	return gamekit.FindGame(Games(), name)
}
