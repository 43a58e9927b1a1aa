package gamekit

import (
	"fmt"
	"strings"

	"example.com/solvebench/impl"
)

// Indent starts each line of an [impl.Illustration] under its heading.
const Indent = "  "

// FindGame returns the game with the given name.
func FindGame(games []impl.Game, name string) (impl.Game, error) {
	var names []string
	for _, game := range games {
		if game.Name == name {
			return game, nil
		}
		names = append(names, game.Name)
	}
	return impl.Game{}, fmt.Errorf("unknown game %q; the games are %s", name, strings.Join(names, ", "))
}
