package predictwinner

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/kernel/gamekit"
)

func ladder() []impl.Solver {
	return gamekit.WithSources(sources, "impl/predictwinner",
		naive(),
		mapMemo(),
		arrayMemo(),
		dp2D(),
		dp1D(),
		dpSIMD(),
		fusion(),
	)
}

// intervals counts the non-empty parts of a row, which are the positions of the game.
func intervals(row impl.Input) float64 {
	n := float64(len(row))
	return n * (n + 1) / 2
}
