package caniwin

import (
	"fmt"
	"math"
	"strconv"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

// In a position, bit x-1 of A says that x is used, and B is what is left of the total.
func rules() impl.Rules {
	return impl.Rules{
		Start: func(in impl.Input) impl.Position { return impl.Position{B: in[1]} },
		Moves: moves,
		End:   end,
		Work: func(in impl.Input) float64 {
			if in[0] > maskBits {
				return math.Inf(1)
			}
			return setsBelow(in[0], in[1]) * float64(in[0])
		},
		Show: func(in impl.Input, at impl.Position) string {
			return fmt.Sprintf("%d to go, unused %s", max(at.B, 0), gamekit.ShowRow(unused(in[0], at)))
		},
		Tell: func(move impl.Move) string {
			if move.Next.B <= 0 {
				return fmt.Sprintf("picks %s and reaches the total", move.Label)
			}
			return fmt.Sprintf("picks %s (%d to go)", move.Label, move.Next.B)
		},
	}
}

func moves(in impl.Input, at impl.Position) []impl.Move {
	if at.B <= 0 {
		return nil
	}
	free := unused(in[0], at)
	legal := make([]impl.Move, len(free))
	for i, x := range free {
		legal[i] = impl.Move{Label: strconv.FormatInt(x, 10), Next: impl.Position{A: at.A | 1<<(x-1), B: at.B - x}}
	}
	return legal
}

func unused(m int64, at impl.Position) []int64 {
	free := make([]int64, 0, m)
	for x := int64(1); x <= m; x++ {
		if at.A&(1<<(x-1)) == 0 {
			free = append(free, x)
		}
	}
	return free
}

func end(_ impl.Input, at impl.Position) int64 {
	switch {
	case at.B > 0: // the numbers ran out
		return 0
	case at.A == 0: // a total that is reached before any move goes to the first player
		return 1
	}
	return -1
}
