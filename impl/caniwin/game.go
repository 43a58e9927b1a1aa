// Package caniwin is Can I Win: its rules, its checks and its ladder of solvers.
package caniwin

import (
	"embed"
	"fmt"
	"math"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

//go:embed *.go internal/*/*.go
var sources embed.FS

// Game returns the game. Its input is (M, total).
func Game() impl.Game {
	return impl.Game{
		Name:  "can-i-win",
		Title: "Can I Win",
		Summary: "Players take turns to pick an unused number from 1 to M. Whoever brings the running sum " +
			"to the total or past it wins. Can the first player force a win?",
		SizeName: "M",
		Params:   []string{"maxChoosableInteger", "desiredTotal"},
		Answers:  gamekit.WinOrNot(),
		Answer:   gamekit.StrictWin,
		Validate: validate,
		Rules:    rules(),
		LeetCode: impl.LeetCode{
			Number:  464,
			Methods: []string{"canIWin"},
			Limits:  leetCodeLimits(),
		},
		Checks:    checks(),
		Workloads: workloads(),
		Solvers:   ladder(),
		Faults:    faults(),
		Lesson:    lesson(),
		Table:     table(),
	}
}

func leetCodeLimits() impl.Limits {
	return impl.Limits{MinSize: 1, MaxSize: 20, MinValue: 0, MaxValue: 300}
}

func validate(in impl.Input) error {
	if len(in) != 2 {
		return fmt.Errorf("want two numbers, M and the total, but got %d", len(in))
	}
	// The upper limit keeps 1+…+M within int64.
	if in[0] < 1 || in[0] > math.MaxInt32 {
		return fmt.Errorf("the largest number M is %d, but must be from 1 to 2^31-1", in[0])
	}
	return nil
}

// sumUpTo is 1+…+m.
func sumUpTo(m int64) int64 { return m * (m + 1) / 2 }
