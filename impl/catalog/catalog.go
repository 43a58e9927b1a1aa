// Package catalog lists the games.
package catalog

import (
	"fmt"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/caniwin"
	"example.com/solvebench/impl/nim"
	"example.com/solvebench/impl/predictwinner"
	"example.com/solvebench/impl/stonegame"
	"example.com/solvebench/impl/stonegame2"
	"example.com/solvebench/impl/stonegame3"
	"example.com/solvebench/impl/stonegame4"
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
	}
}

// Find returns the game with the given name.
func Find(name string) (impl.Game, error) {
	var names []string
	for _, game := range Games() {
		if game.Name == name {
			return game, nil
		}
		names = append(names, game.Name)
	}
	return impl.Game{}, fmt.Errorf("unknown game %q; the games are %s", name, strings.Join(names, ", "))
}
