package caniwin

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

func lesson() impl.Lesson {
	return impl.Lesson{
		Tree:       impl.Input{4, 10},
		Label:      func(in impl.Input, at impl.Position) string { return gamekit.JoinNumbers(unused(in[0], at), " ") },
		LabelShows: "the numbers not yet picked",
		Advice: "The one to write by hand is array-memo: a set of numbers is a small integer, so an array remembers " +
			"every position, and that is fast enough for any M up to 20. The sweeps repay their length only far beyond it.",
		Illustrate: illustrateRepeats,
	}
}
