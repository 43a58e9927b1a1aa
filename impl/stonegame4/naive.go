package stonegame4

import (
	"math"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

func naive() impl.Solver {
	return impl.Solver{
		Name: "naive", File: "naive.go",
		Idea: "Try each square; you win if one leaves the opponent losing.",
		Time: "1.42^n", States: "1.42^n", Space: "n",
		Cost: func(in impl.Input) (impl.Cost, error) {
			// Stopping at the first win keeps the tree near 1.38^n, of the 1.42^n lines of play.
			n := float64(in[0])
			return gamekit.Recursion(n, impl.Cost{Steps: 4 * math.Pow(1.39, n)})
		},
		Solve: gamekit.HeapWins(naiveWins),
	}
}

func naiveWins(n int, count *meter.Meter) bool {
	count.Tick()
	for root := 1; root*root <= n; root++ {
		if !naiveWins(n-root*root, count) {
			return true
		}
	}
	return false
}
