package nim

import (
	"math"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

func naive() impl.Solver {
	return impl.Solver{
		Name: "naive", File: "naive.go",
		Idea: "Try each move; you win if one leaves the opponent losing.",
		Time: "1.84^n", States: "1.84^n", Space: "n",
		Cost: func(in impl.Input) (impl.Cost, error) {
			// Stopping at the first win keeps the tree near 1.59^n, of the 1.84^n lines of play.
			n := float64(in[0])
			return gamekit.Recursion(n, impl.Cost{Steps: 24 * math.Pow(1.59, n)})
		},
		Solve: gamekit.HeapWins(naiveWins),
	}
}

func naiveWins(n int, count *meter.Meter) bool {
	count.Tick()
	for taken := 1; taken <= min(3, n); taken++ {
		if !naiveWins(n-taken, count) {
			return true
		}
	}
	return false
}
