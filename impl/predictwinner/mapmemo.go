package predictwinner

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

func mapMemo() impl.Solver {
	return impl.Solver{
		Name: "map-memo", File: "mapmemo.go",
		Idea: "What is left is always an interval, so remember each one in a hash map.",
		Time: "n^2", States: "n^2", Space: "n^2",
		Cost: func(row impl.Input) (impl.Cost, error) {
			return gamekit.Recursion(float64(len(row)), impl.Cost{Steps: 400 * intervals(row), Bytes: 96 * intervals(row)})
		},
		Solve: gamekit.RowValue(mapMemoValue),
	}
}

func mapMemoValue(a []int64, count *meter.Meter) int64 {
	type interval struct{ i, j int }
	memo := map[interval]int64{}
	var lead func(i, j int) int64
	lead = func(i, j int) int64 {
		if best, known := memo[interval{i, j}]; known {
			return best
		}
		count.Tick()
		best := a[i]
		if i < j {
			best = max(a[i]-lead(i+1, j), a[j]-lead(i, j-1))
		}
		memo[interval{i, j}] = best
		return best
	}
	return lead(0, len(a)-1)
}
