// Package stonegame3 is Stone Game III: its rules, its checks and its ladder of solvers.
package stonegame3

import (
	"cmp"
	"embed"
	"math"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

//go:embed *.go
var sources embed.FS

// Game returns the game. Its input is the row of values.
func Game() impl.Game {
	answers := []impl.Answer{"Alice", "Tie", "Bob"}
	return impl.Game{
		Name:  "stone-game-iii",
		Title: "Stone Game III",
		Summary: "Alice and then Bob take turns to take the first 1, 2 or 3 stones of a row and add their " +
			"values, which may be negative, to their score. Who finishes with more?",
		SizeName: "n",
		Params:   []string{"stoneValue"},
		Row:      true,
		Scored:   true,
		Answers:  answers,
		Answer:   func(_ impl.Input, value int64) impl.Answer { return answers[1-cmp.Compare(value, 0)] },
		Validate: gamekit.ValidateRow,
		Rules:    rules(),
		LeetCode: impl.LeetCode{
			Number:  1406,
			Methods: []string{"stoneGameIII"},
			Limits:  impl.Limits{MinSize: 1, MaxSize: 50_000, MinValue: -1000, MaxValue: 1000},
		},
		Checks:    checks(),
		Workloads: gamekit.RowWorkloads(-1000, 1000, "random-n15", "random-n25", "random-n50000", "random-n500001"),
		Solvers: gamekit.WithSources(sources, "impl/stonegame3",
			naive(),
			memo(),
			rolling(),
		),
		Faults: faults(),
		Lesson: impl.Lesson{
			Tree:       impl.Input{1, 2, 3, 7, 4},
			Label:      func(row impl.Input, at impl.Position) string { return gamekit.JoinNumbers(row[at.A:], " ") },
			LabelShows: "the numbers that are left",
		},
	}
}

// In a position, row[A:] is left.
func rules() impl.Rules {
	return impl.Rules{
		Start: func(impl.Input) impl.Position { return impl.Position{} },
		Moves: func(row impl.Input, at impl.Position) []impl.Move {
			return gamekit.FrontMoves(row, at.A, 3, func(taken int64) impl.Position { return impl.Position{A: at.A + taken} })
		},
		End:  gamekit.NothingLeft,
		Work: func(row impl.Input) float64 { return 3 * float64(len(row)) },
		Show: func(row impl.Input, at impl.Position) string { return "row " + gamekit.ShowRow(row[at.A:]) },
		Tell: gamekit.TellFrontMove,
		Rest: func(row impl.Input, at impl.Position) impl.Input { return row[at.A:] },
	}
}

func checks() impl.Checks {
	return impl.Checks{
		Examples: []impl.Case{
			gamekit.Scored(impl.Input{1, 2, 3, 7}, "Bob", -1),
			gamekit.Scored(impl.Input{1, 2, 3, -9}, "Alice", 15),
			gamekit.Scored(impl.Input{1, 2, 3, 6}, "Tie", 0),
		},
		Laws:       []impl.Law{gamekit.ScalingLaw(), gamekit.ParityLaw()},
		References: []impl.Solver{plainTable()},
		Enumerate:  gamekit.EnumerateRows,
		Exhaustive: impl.Limits{MinSize: 1, MaxSize: 6, MinValue: -2, MaxValue: 2},
		Deep:       impl.Limits{MinSize: 1, MaxSize: 8, MinValue: -2, MaxValue: 2},
		Generate:   gamekit.GenerateRow,
		Random:     impl.Limits{MinSize: 1, MaxSize: 100_000, MinValue: -math.MaxInt64, MaxValue: math.MaxInt64},
		Shrink:     gamekit.ShrinkRow,
	}
}
