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

// Sample returns a small input to show in a message: the first example, or else a drawn one.
func Sample(game impl.Game) impl.Input {
	if len(game.Checks.Examples) > 0 {
		return game.Checks.Examples[0].Input
	}
	const small = 4
	limits := game.Checks.Random
	limits.MinSize = min(max(limits.MinSize, small), limits.MaxSize)
	limits.MaxSize = limits.MinSize
	return game.Checks.Generate(seededSource(), limits)
}
