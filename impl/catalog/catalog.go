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

// Games returns every game, the two main ones first. The caller may change what it gets.
func Games() []impl.Game {
	games := []impl.Game{
		caniwin.Game(),
		predictwinner.Game(),
		stonegame.Game(),
		stonegame2.Game(),
		stonegame3.Game(),
		stonegame4.Game(),
		nim.Game(),
		coinchange.Game(),
		burstballoons.Game(),
	}
	for i := range games {
		var err error
		if games[i], err = gamekit.Complete(games[i]); err != nil {
			panic(err) // a slip in this repository, which every test shows
		}
	}
	return games
}

// Find returns the game with the given name.
func Find(name string) (impl.Game, error) {
	return gamekit.FindGame(Games(), name)
}
