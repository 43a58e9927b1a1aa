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

// Decided is an example of a game that is only won or not.
func Decided(wins bool, in ...int64) impl.Case {
	return impl.Case{Input: in, Answer: impl.Bool(wins)}
}

// Scored is an example with its answer and its value.
func Scored(row impl.Input, answer impl.Answer, value int64) impl.Case {
	return impl.Case{Input: row, Answer: answer, Value: &value}
}

// WinOrNot lists the answers of a game that asks whether the first player wins.
func WinOrNot() []impl.Answer {
	return []impl.Answer{impl.Bool(true), impl.Bool(false)}
}

// StrictWin is the answer of a game in which a draw is not a win.
func StrictWin(_ impl.Input, value int64) impl.Answer {
	return impl.Bool(value > 0)
}
