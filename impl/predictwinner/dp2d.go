package predictwinner

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

func dp2D() impl.Solver {
	return impl.Solver{
		Name: "dp-2d", File: "dp2d.go",
		Idea: "Fill the table of intervals from short to long, with no recursion.",
		Step: "Loops in place of recursion",
		Time: "n^2", States: "n^2", Space: "n^2",
		Cost: func(row impl.Input) (impl.Cost, error) {
			return impl.Cost{Steps: 25 * intervals(row), Bytes: 18 * intervals(row)}, nil
		},
		Solve: gamekit.RowValue(dp2DValue),
	}
}

func dp2DValue(a []int64, count *meter.Meter) int64 {
	n := len(a)
	// lead[i][j] is the mover's lead on a[i..j].
	lead := make([][]int64, n)
	for i := range lead {
		lead[i] = make([]int64, n)
		lead[i][i] = a[i]
		count.Tick()
	}
	for length := 2; length <= n; length++ {
		for i, j := 0, length-1; j < n; i, j = i+1, j+1 {
			lead[i][j] = max(a[i]-lead[i+1][j], a[j]-lead[i][j-1])
		}
		count.Add(n - length + 1)
	}
	return lead[0][n-1]
}
