package judge

import (
	"slices"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
)

func TestEveryAnswerIsTriedOnAHardInputNearTheLargestSize(t *testing.T) {
	for _, game := range catalog.Games() {
		cases, largest := largeCases(t.Context(), game), game.LeetCode.Limits.MaxSize
		answers := game.Answers
		switch game.Name {
		case "stone-game":
			answers = []impl.Answer{"true"}
		case "coin-change":
			answers = []impl.Answer{"-1", "10000"}
		}
		for _, answer := range answers {
			if !slices.ContainsFunc(cases, func(s solved) bool {
				isEasy := game.Name == "can-i-win" && s.in[1] < 120
				return game.AnswerOf(s.in, s.want) == answer && game.Size(s.in) >= largest-largest/100-1 && !isEasy
			}) {
				t.Errorf("%s: no large case has the answer %s", game.Name, answer)
			}
		}
		if len(cases) == 0 || len(cases) > 24 || slices.ContainsFunc(cases, func(s solved) bool { return !game.WithinLeetCode(s.in) }) {
			t.Errorf("%s: want a few cases, all within the limits; got %d", game.Name, len(cases))
		}
	}
}

// stoneGameIII starts each best move at floor, and keeps each lead as store leaves it.
func stoneGameIII(row impl.Input, floor int64, store func(int64) int64) int64 {
	lead := make([]int64, len(row)+1)
	for i := len(row) - 1; i >= 0; i-- {
		best, taken := floor, int64(0)
		for k := i; k < min(i+3, len(row)); k++ {
			taken += row[k]
			best = max(best, taken-lead[k+1])
		}
		lead[i] = store(best)
	}
	return lead[0]
}

func TestExtremeRowsBreakASmallInfinityAndANarrowInteger(t *testing.T) {
	game := findGame(t, "stone-game-iii")
	rows := extremeRows(t.Context(), game)
	exact := func(lead int64) int64 { return lead }
	for name, solution := range map[string]struct {
		floor int64
		store func(int64) int64
		wrong bool
	}{
		"right":      {-1e9, exact, false},
		"floor -1e4": {-1e4, exact, true},
		"floor -1e5": {-1e5, exact, true},
		"floor -1e6": {-1e6, exact, true},
		"floor -1e7": {-1e7, exact, true},
		"ceiling":    {-1e9, func(lead int64) int64 { return min(lead, 1e6) }, true},
		"16 bits":    {-1e9, func(lead int64) int64 { return int64(int16(lead)) }, true},
	} {
		caught := slices.ContainsFunc(rows, func(row solved) bool {
			return game.Answer(row.in, stoneGameIII(row.in, solution.floor, solution.store)) != game.AnswerOf(row.in, row.want)
		})
		if caught != solution.wrong {
			t.Errorf("%s: caught is %v", name, caught)
		}
	}
}
