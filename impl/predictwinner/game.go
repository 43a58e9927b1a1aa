// Package predictwinner is Predict the Winner: its rules, its checks and its ladder of solvers.
package predictwinner

import (
	"embed"
	"math"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

//go:embed *.go internal/*/*.go
var sources embed.FS

// Game returns the game. Its input is the row, in which negative numbers are legal.
func Game() impl.Game {
	return impl.Game{
		Name:  "predict-the-winner",
		Title: "Predict the Winner",
		Summary: "Players take turns to take a number from either end of a row and add it to their score. " +
			"Can the first player finish with at least as much as the second?",
		SizeName: "n",
		Params:   []string{"nums"},
		Row:      true,
		Scored:   true,
		Answers:  gamekit.WinOrNot(),
		Answer:   func(_ impl.Input, value int64) impl.Answer { return impl.Bool(value >= 0) },
		Validate: gamekit.ValidateRow,
		Rules:    rules(),
		LeetCode: impl.LeetCode{
			Number:  486,
			Methods: []string{"predictTheWinner", "PredictTheWinner"},
			Limits:  impl.Limits{MinSize: 1, MaxSize: 20, MinValue: 0, MaxValue: 10_000_000},
		},
		Checks:    checks(),
		Workloads: workloads(),
		Solvers:   ladder(),
		Faults:    faults(),
		Lesson:    lesson(),
	}
}

func checks() impl.Checks {
	return impl.Checks{
		Examples: []impl.Case{
			gamekit.Scored(impl.Input{1, 5, 2}, "false", -2),
			gamekit.Scored(impl.Input{1, 5, 233, 7}, "true", 222),
			gamekit.Scored(impl.Input{5}, "true", 5),
			gamekit.Scored(impl.Input{1, 5}, "true", 4),
			gamekit.Scored(impl.Input{3, 3, 3, 3}, "true", 0),
			gamekit.Scored(impl.Input{-5, 5, 9}, "false", -1),
		},
		Laws:       gamekit.EndsLaws(),
		References: []impl.Solver{plainFusion()},
		Enumerate:  gamekit.EnumerateRows,
		Exhaustive: impl.Limits{MinSize: 1, MaxSize: 7, MinValue: -1, MaxValue: 2},
		Deep:       impl.Limits{MinSize: 1, MaxSize: 8, MinValue: -1, MaxValue: 3},
		Generate:   gamekit.GenerateRow,
		Random:     impl.Limits{MinSize: 1, MaxSize: 100_000, MinValue: -math.MaxInt64, MaxValue: math.MaxInt64},
		Shrink:     gamekit.ShrinkRow,
	}
}
