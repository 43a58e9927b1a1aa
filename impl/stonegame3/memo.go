package stonegame3

import (
	"math"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

func memo() impl.Solver {
	return impl.Solver{
		Name: "memo", File: "memo.go",
		Idea: "A position is only the index of the next stone, so remember each one.",
		Time: "n", States: "n", Space: "n",
		Cost: func(row impl.Input) (impl.Cost, error) {
			n := float64(len(row))
			return gamekit.Recursion(n, impl.Cost{Steps: 200 * n, Bytes: 9 * n})
		},
		Solve: gamekit.RowValue(memoValue),
	}
}

func memoValue(row []int64, count *meter.Meter) int64 {
	n := len(row)
	memo, known := make([]int64, n), make([]bool, n)
	var lead func(i int) int64
	lead = func(i int) int64 {
		if i == n {
			return 0
		}
		if !known[i] {
			count.Tick()
			best, taken := int64(math.MinInt64), int64(0)
			for j := i; j < min(i+3, n); j++ {
				taken += row[j]
				best = max(best, taken-lead(j+1))
			}
			memo[i], known[i] = best, true
		}
		return memo[i]
	}
	return lead(0)
}
