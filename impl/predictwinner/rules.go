package predictwinner

import (
	"fmt"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

// In a position, row[A:B] is left.
func rules() impl.Rules {
	return impl.Rules{
		Start: func(row impl.Input) impl.Position { return impl.Position{B: int64(len(row))} },
		Moves: func(row impl.Input, at impl.Position) []impl.Move {
			if at.A == at.B {
				return nil
			}
			ends := []impl.Move{
				{Label: "left", Gain: row[at.A], Next: impl.Position{A: at.A + 1, B: at.B}},
				{Label: "right", Gain: row[at.B-1], Next: impl.Position{A: at.A, B: at.B - 1}},
			}
			return ends[:min(2, at.B-at.A)]
		},
		End:  gamekit.NothingLeft,
		Work: func(row impl.Input) float64 { return 2 * intervals(row) },
		Show: func(row impl.Input, at impl.Position) string { return "row " + gamekit.ShowRow(row[at.A:at.B]) },
		Tell: func(move impl.Move) string { return fmt.Sprintf("takes %d from the %s", move.Gain, move.Label) },
		Rest: func(row impl.Input, at impl.Position) impl.Input { return row[at.A:at.B] },
	}
}
