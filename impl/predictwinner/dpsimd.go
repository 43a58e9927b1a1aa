package predictwinner

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/meter"
)

// Count only the score of the player who moves on even lengths. That player's cells take a maximum
// of two sums, and the other's a plain minimum: two operations a cell, where dp-1d has three.
func dpSIMD() impl.Solver {
	return impl.Solver{
		Name: "dp-simd", File: "dpsimd.go",
		Idea: "Cells of one length are independent, so fill many at once, in vector registers.",
		Time: "n^2", States: "n^2", Space: "n",
		Cost: func(row impl.Input) (impl.Cost, error) {
			return impl.Cost{Steps: intervals(row), Bytes: 8 * float64(len(row)+1)}, nil
		},
		Solve: gamekit.RowValue(dpSIMDValue),
	}
}

func dpSIMDValue(a []int64, count *meter.Meter) int64 {
	n := len(a)
	score := make([]int64, n+1)
	for length := 2; length <= n; length += 2 {
		for i, last := range a[length-1:] {
			score[i] = max(a[i]+min(score[i+1], score[i+2]), last+min(score[i], score[i+1]))
		}
		count.Add(2*(n-length) + 3)
	}
	sum := gamekit.Sum(a)
	if n%2 == 0 {
		return score[0] - (sum - score[0])
	}
	count.Tick()
	second := min(score[0], score[1])
	return sum - second - second
}
