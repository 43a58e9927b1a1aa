package predictwinner

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/impl/predictwinner/internal/strips"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

// This fills the same n²/2 cells as dp-1d, and only makes each one cheaper:
//
//   - It keeps the score of one player, the one who moves on even lengths, in place of the mover's
//     lead. That takes two operations a cell on average, where the lead takes three:
//     even length: score[i] = max(a[i]+score[i+1], a[j]+score[i])
//     odd length:  score[i] = min(score[i+1], score[i])
//   - Cells of one length are independent, so a vector fills up to 16 at once.
//   - A strip of twelve vectors stays in registers through all the lengths. Only its first cell is
//     stored, for the strip to its left.
//   - Neighbouring scores are close, however large they grow. So a lane holds only the distance
//     from a common base, and needs 64 bits in place of 32 only if the numbers lie very far apart.
//
// The engine is in impl/predictwinner/internal/strips.
func dpSIMD(settings simd.Tuning) impl.Solver {
	return impl.Solver{
		Name: "dp-simd", File: "dpsimd.go",
		Idea:   "Cells of one length are independent, so fill many at once, in vector registers.",
		Step:   "Vectors",
		Engine: gamekit.Engine("internal/strips", "doc.go", "strips.go", "portable.go"),
		Time:   "n^2", States: "n^2", Space: "n",
		Cost: func(row impl.Input) (impl.Cost, error) {
			const stepsPerCall = 100 // allocating the edge
			stepsPerCell := 0.5      // the portable kernel's pace
			if settings.Small {
				stepsPerCell = 2.5 // it moves the base every few cells
			}
			return impl.Cost{Steps: stepsPerCell*intervals(row) + stepsPerCall, Bytes: strips.Bytes(len(row), settings.Small)}, nil
		},
		Solve:      gamekit.RowValue(func(row []int64, count *meter.Meter) int64 { return strips.Value(row, settings, count) }),
		Boundaries: dpSIMDBoundaries,
	}
}
