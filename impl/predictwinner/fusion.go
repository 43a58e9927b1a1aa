package predictwinner

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/meter"
)

// Three neighbours x ≤ m ≥ y can be replaced by x-m+y without changing the value: whoever takes x
// or y has to give up m, and then gets the other. Once no such peak is left, the row falls and
// then rises, and on such a row it is best to take the larger end.
func fusion() impl.Solver {
	return impl.Solver{
		Name: "fusion", File: "fusion.go",
		Idea: "Fuse each peak with its neighbours; on what is left, taking the larger end is best.",
		Time: "n", States: "n", Space: "n",
		Cost: func(row impl.Input) (impl.Cost, error) {
			n := float64(len(row))
			return impl.Cost{Steps: 8 * n, Bytes: 24 * n}, nil
		},
		Solve: gamekit.RowValue(fusionValue),
	}
}

func fusionValue(a []int64, count *meter.Meter) int64 {
	var fused []int64
	for _, y := range a {
		for n := len(fused); n >= 2 && fused[n-2] <= fused[n-1] && fused[n-1] >= y; n -= 2 {
			y += fused[n-2] - fused[n-1]
			fused = fused[:n-2]
		}
		fused = append(fused, y)
	}
	count.Add(len(a))
	var lead int64
	for i, j, sign := 0, len(fused)-1, int64(1); i <= j; sign = -sign {
		if fused[i] >= fused[j] {
			lead += sign * fused[i]
			i++
		} else {
			lead += sign * fused[j]
			j--
		}
	}
	return lead
}
