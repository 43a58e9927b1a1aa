package predictwinner

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

func arrayMemo() impl.Solver {
	return impl.Solver{
		Name: "array-memo", File: "arraymemo.go",
		Idea: "An interval is two indexes, so remember it in an array in place of hashing.",
		Step: "An array in place of a hash map",
		Time: "n^2", States: "n^2", Space: "n^2",
		Cost: func(row impl.Input) (impl.Cost, error) {
			return gamekit.Recursion(float64(len(row)), impl.Cost{Steps: 30 * intervals(row), Bytes: 18 * intervals(row)})
		},
		Solve: gamekit.RowValue(arrayMemoValue),
	}
}

func arrayMemoValue(a []int64, count *meter.Meter) int64 {
	n := len(a)
	// Any number can be a lead, so none is free to mean "unknown".
	memo, known := make([]int64, n*n), make([]bool, n*n)
	var lead func(i, j int) int64
	lead = func(i, j int) int64 {
		cell := i*n + j
		if known[cell] {
			return memo[cell]
		}
		count.Tick()
		best := a[i]
		if i < j {
			best = max(a[i]-lead(i+1, j), a[j]-lead(i, j-1))
		}
		memo[cell], known[cell] = best, true
		return best
	}
	return lead(0, n-1)
}
