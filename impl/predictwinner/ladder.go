package predictwinner

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/internal/gamekit"
)

func ladder() []impl.Solver {
	return gamekit.WithSources(sources, "impl/predictwinner",
		naive(),
		mapMemo(),
		arrayMemo(),
		dp2D(),
		dp1D(),
		simd.TunedSolver(dpSIMD, simd.Available()...),
		simd.TunedSolver(fusion, simd.Portable),
	)
}

// intervals counts the non-empty parts of a row, which are the positions of the game.
func intervals(row impl.Input) float64 {
	n := float64(len(row))
	return n * (n + 1) / 2
}
