package predictwinner

import (
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

func dp1D() impl.Solver {
	return impl.Solver{
		Name: "dp-1d", File: "dp1d.go",
		Idea: "Each length reads only the length before, so keep one array and overwrite it.",
		Step: "Less memory, but the moves cannot be recovered",
		Time: "n^2", States: "n^2", Space: "n",
		Cost: func(row impl.Input) (impl.Cost, error) {
			return impl.Cost{Steps: 1.5 * intervals(row), Bytes: 8 * float64(len(row))}, nil
		},
		Solve: gamekit.RowValue(dp1DValue),
	}
}

func dp1DValue(a []int64, count *meter.Meter) int64 {
	n := len(a)
	// lead[i] is the mover's lead on the interval of the current length that starts at i.
	lead := slices.Clone(a)
	count.Add(n)
	for length := 2; length <= n; length++ {
		// Going up, lead[i+1] still belongs to the length before.
		for i, j := 0, length-1; j < n; i, j = i+1, j+1 {
			lead[i] = max(a[i]-lead[i+1], a[j]-lead[i])
		}
		count.Add(n - length + 1)
	}
	return lead[0]
}
