// Package stonegame2 is Stone Game II: its rules, its checks and its ladder of solvers.
package stonegame2

import (
	"embed"
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

//go:embed *.go
var sources embed.FS

// Game returns the game. Its input is the row of piles.
func Game() impl.Game {
	return impl.Game{
		Name:  "stone-game-ii",
		Title: "Stone Game II",
		Summary: "Players take turns to take the first X piles, where X is from 1 to 2K. K starts at 1 and " +
			"becomes the largest X taken so far. How many stones can the first player get?",
		SizeName: "n",
		Params:   []string{"piles"},
		Row:      true,
		Scored:   true,
		Answer:   firstPlayersStones,
		Validate: validate,
		Rules:    rules(),
		LeetCode: impl.LeetCode{
			Number:  1140,
			Methods: []string{"stoneGameII"},
			Limits:  impl.Limits{MinSize: 1, MaxSize: 100, MinValue: 1, MaxValue: 10_000},
		},
		Checks:    checks(),
		Workloads: gamekit.RowWorkloads(1, 10_000, "random-n15", "random-n25", "random-n100", "random-n1001"),
		Solvers: gamekit.WithSources(sources, "impl/stonegame2",
			naive(),
			memo(),
			slidingWindow(),
		),
		Faults: faults(),
		Lesson: impl.Lesson{
			Tree: impl.Input{2, 7, 9, 4, 4},
			Label: func(piles impl.Input, at impl.Position) string {
				return fmt.Sprintf("%s\nK=%d", gamekit.JoinNumbers(piles[at.A:], " "), at.B)
			},
			LabelShows: "the numbers that are left, and K",
		},
	}
}

// firstPlayersStones is (sum + value) / 2, halved first so that it cannot overflow.
func firstPlayersStones(piles impl.Input, value int64) impl.Answer {
	sum := gamekit.Sum(piles)
	return impl.Answer(strconv.FormatInt(sum>>1+value>>1+sum&value&1, 10))
}

func validate(piles impl.Input) error {
	if i := slices.IndexFunc(piles, func(stones int64) bool { return stones < 0 }); i >= 0 {
		return fmt.Errorf("pile %d has %d stones, but cannot have fewer than 0", i+1, piles[i])
	}
	return gamekit.ValidateRow(piles)
}

// In a position, piles[A:] is left and B is K.
func rules() impl.Rules {
	return impl.Rules{
		Start: func(impl.Input) impl.Position { return impl.Position{B: 1} },
		Moves: func(piles impl.Input, at impl.Position) []impl.Move {
			return gamekit.FrontMoves(piles, at.A, 2*at.B, func(taken int64) impl.Position {
				return impl.Position{A: at.A + taken, B: max(at.B, taken)}
			})
		},
		End:  gamekit.NothingLeft,
		Work: func(piles impl.Input) float64 { return math.Pow(float64(len(piles)+2), 3) / 12 },
		Show: func(piles impl.Input, at impl.Position) string {
			return fmt.Sprintf("piles %s, K = %d", gamekit.ShowRow(piles[at.A:]), at.B)
		},
		Tell: gamekit.TellFrontMove,
	}
}

func checks() impl.Checks {
	return impl.Checks{
		Examples: []impl.Case{
			gamekit.Scored(impl.Input{2, 7, 9, 4, 4}, "10", -6),
			gamekit.Scored(impl.Input{1, 2, 3, 4, 5, 100}, "104", 93),
			gamekit.Scored(impl.Input{3, 4}, "7", 7),
		},
		Laws: []impl.Law{
			gamekit.ScalingLaw(),
			gamekit.ParityLaw(),
			gamekit.ValueLaw("the first player gets at least the first two piles", checkOpening),
		},
		Enumerate:  gamekit.EnumerateRows,
		Exhaustive: impl.Limits{MinSize: 1, MaxSize: 8, MinValue: 0, MaxValue: 2},
		Deep:       impl.Limits{MinSize: 1, MaxSize: 11, MinValue: 0, MaxValue: 2},
		Generate:   gamekit.GenerateRow,
		Random:     impl.Limits{MinSize: 1, MaxSize: 2000, MinValue: 0, MaxValue: math.MaxInt64},
		Shrink:     gamekit.ShrinkRow,
	}
}

func checkOpening(piles impl.Input, value int64) error {
	opening := min(2, len(piles))
	if least := gamekit.Sum(piles[:opening]) - gamekit.Sum(piles[opening:]); value < least {
		return fmt.Errorf("the value is %d, but the first two piles alone make it %d", value, least)
	}
	return nil
}

// suffixSums returns the stones in piles[i:] for each i up to len(piles).
func suffixSums(piles []int64) []int64 {
	left := make([]int64, len(piles)+1)
	for i, stones := range slices.Backward(piles) {
		left[i] = left[i+1] + stones
	}
	return left
}
