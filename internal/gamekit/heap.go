package gamekit

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
)

// HeapGame returns the game with the parts that all games on one heap share. Their input is the
// number of stones, n, and their answer is whether the first player wins.
func HeapGame(game impl.Game) impl.Game {
	game.SizeName, game.Params, game.Validate = "n", []string{"n"}, validateHeap
	game.Answers, game.Answer = WinOrNot(), StrictWin
	game.Checks.Enumerate, game.Checks.Shrink = enumerator(game), ShrinkNumbers
	game.Checks.Generate = func(r *rand.Rand, limits impl.Limits) impl.Input { return impl.Input{DrawSize(r, limits)} }
	game.Lesson.Label = func(_ impl.Input, at impl.Position) string { return strconv.FormatInt(at.A, 10) }
	game.Lesson.LabelShows = "the stones that are left"
	return game
}

func validateHeap(in impl.Input) error {
	if len(in) != 1 {
		return fmt.Errorf("want one number, n, but got %d", len(in))
	}
	if in[0] < 1 {
		return fmt.Errorf("n is %d, but must be at least 1", in[0])
	}
	return nil
}

// HeapRules returns the rules of a game in which a player who cannot remove stones loses.
// Takes lists the amounts that may be removed from a heap.
func HeapRules(takes func(stones int64) []int64, work func(n float64) float64) impl.Rules {
	return impl.Rules{
		Start: func(in impl.Input) impl.Position { return impl.Position{A: in[0]} },
		Moves: func(_ impl.Input, at impl.Position) []impl.Move {
			allowed := takes(at.A)
			moves := make([]impl.Move, 0, len(allowed))
			for _, taken := range allowed {
				moves = append(moves, impl.Move{Label: strconv.FormatInt(taken, 10), Next: impl.Position{A: at.A - taken}})
			}
			return moves
		},
		End:  func(impl.Input, impl.Position) int64 { return -1 },
		Work: func(in impl.Input) float64 { return work(float64(in[0])) },
		Show: func(_ impl.Input, at impl.Position) string { return display.Counted(at.A, "stone") },
		Tell: func(move impl.Move) string { return "removes " + move.Label },
		Rest: func(_ impl.Input, at impl.Position) impl.Input { return impl.Input{at.A} },
	}
}

// HeapWorkloads names a heap by its size.
func HeapWorkloads(defaults ...string) impl.Workloads {
	const format, forms = "n%d", "n<stones>"
	return impl.Workloads{
		Default: defaults,
		Forms:   forms,
		Input: func(id string) (impl.Input, error) {
			n, ok := SizeIn(id, format)
			if !ok {
				return nil, UnknownWorkload(id, forms)
			}
			return impl.Input{n}, nil
		},
		OfSize: func(n int64) iter.Seq[string] { return slices.Values([]string{fmt.Sprintf(format, n)}) },
	}
}
