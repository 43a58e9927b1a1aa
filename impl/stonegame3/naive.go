package stonegame3

import (
	"math"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

func naive() impl.Solver {
	return impl.Solver{
		Name: "naive", File: "naive.go",
		Idea: "Try each move; your lead is what you take minus the opponent's lead on the rest.",
		Time: "1.84^n", States: "1.84^n", Space: "n",
		Cost: func(row impl.Input) (impl.Cost, error) {
			n := float64(len(row))
			return gamekit.Recursion(n, impl.Cost{Steps: 8 * math.Pow(1.84, n)})
		},
		Solve: gamekit.RowValue(naiveValue),
	}
}

func naiveValue(row []int64, count *meter.Meter) int64 {
	if len(row) == 0 {
		return 0
	}
	count.Tick()
	best, taken := int64(math.MinInt64), int64(0)
	for i := range min(3, len(row)) {
		taken += row[i]
		best = max(best, taken-naiveValue(row[i+1:], count))
	}
	return best
}
