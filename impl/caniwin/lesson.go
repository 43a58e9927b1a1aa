package caniwin

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/kernel/gamekit"
)

func lesson() impl.Lesson {
	return impl.Lesson{
		Tree:       impl.Input{4, 10},
		Label:      func(in impl.Input, at impl.Position) string { return gamekit.JoinNumbers(unused(in[0], at), " ") },
		LabelShows: "the numbers not yet picked",
		Illustrate: illustrateRepeats,
	}
}
