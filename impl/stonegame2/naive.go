package stonegame2

import (
	"math"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

func naive() impl.Solver {
	return impl.Solver{
		Name: "naive", File: "naive.go",
		Idea: "Try every number of piles; you get all that is left, less what the opponent gets.",
		Time: "2^n", States: "2^n", Space: "n",
		Cost: func(piles impl.Input) (impl.Cost, error) {
			n := float64(len(piles))
			return gamekit.Recursion(n, impl.Cost{Steps: 5 * math.Pow(1.8, n)})
		},
		Solve: gamekit.RowValue(naiveValue),
	}
}

func naiveValue(piles []int64, count *meter.Meter) int64 {
	left := suffixSums(piles)
	var gets func(i, k int) int64
	gets = func(i, k int) int64 {
		count.Tick()
		if i+2*k >= len(piles) {
			return left[i]
		}
		var best int64
		for x := 1; x <= 2*k; x++ {
			best = max(best, left[i]-gets(i+x, max(k, x)))
		}
		return best
	}
	first := gets(0, 1)
	return first - (left[0] - first)
}
