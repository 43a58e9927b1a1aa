package predictwinner

import (
	"math"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

func naive() impl.Solver {
	return impl.Solver{
		Name: "naive", File: "naive.go",
		Idea: "Try both ends; your lead is what you take minus the opponent's lead on the rest.",
		Time: "2^n", States: "2^n", Space: "n",
		Cost: func(row impl.Input) (impl.Cost, error) {
			n := float64(len(row))
			return gamekit.Recursion(n, impl.Cost{Steps: 4 * math.Exp2(n)})
		},
		Solve: gamekit.RowValue(naiveValue),
	}
}

func naiveValue(a []int64, count *meter.Meter) int64 {
	var lead func(i, j int) int64
	lead = func(i, j int) int64 {
		count.Tick()
		if i == j {
			return a[i]
		}
		return max(a[i]-lead(i+1, j), a[j]-lead(i, j-1))
	}
	return lead(0, len(a)-1)
}
