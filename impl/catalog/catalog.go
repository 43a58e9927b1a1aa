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
	"example.com/solvebench/internal/kernel/gamekit"
)

// Games returns every game, the two main ones first. The caller may change what it gets.
func Games() []impl.Game {
	return []impl.Game{
		caniwin.Game(),
		predictwinner.Game(),
		stonegame.Game(),
		stonegame2.Game(),
		stonegame3.Game(),
		stonegame4.Game(),
		nim.Game(),
		gamekit.WithDefaults(coinchange.Game()),
		gamekit.WithDefaults(burstballoons.Game()),
	}
}

// Find returns the game with the given name.
func Find(name string) (impl.Game, error) {
	return gamekit.FindGame(Games(), name)
}
