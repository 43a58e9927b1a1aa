package predictwinner

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/kernel/gamekit"
	"example.com/solvebench/internal/kernel/strips"
)

// This fills the same n²/2 cells as dp-1d, and only makes each one cheaper:
//
//   - It keeps the score of one player, the one who moves on even lengths, in place of the mover's
//     lead. That takes two operations a cell on average, where the lead takes three:
//     even length: score[i] = max(a[i]+score[i+1], a[j]+score[i])
//     odd length:  score[i] = min(score[i+1], score[i])
//   - Cells of one length are independent, so a vector fills eight at once. They are 32 bits wide
//     if no sum of numbers from the row can overflow that; otherwise a vector has four of 64 bits.
//   - A strip of 96 neighbouring cells stays in registers through all the lengths. Only its first
//     cell is stored, for the strip to its left.
//
// The engine is in internal/kernel/strips.
func dpSIMD() impl.Solver {
	return impl.Solver{
		Name: "dp-simd", File: "dpsimd.go",
		Idea: "Cells of one length are independent, so fill many at once, in vector registers.",
		Time: "n^2", States: "n^2", Space: "n",
		Cost: func(row impl.Input) (impl.Cost, error) {
			const (
				stepsPerCell = 0.5 // the portable kernel's pace
				stepsPerCall = 100 // allocating the edge
			)
			return impl.Cost{Steps: stepsPerCell*intervals(row) + stepsPerCall, Bytes: strips.Bytes(len(row))}, nil
		},
		Solve: gamekit.RowValue(strips.Value),
	}
}
