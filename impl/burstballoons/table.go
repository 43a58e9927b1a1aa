package burstballoons

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/impl/kit"
)

func table() impl.Solver {
	return impl.Solver{
		Name: "table", File: "table.go",
		Idea: "Solve the parts from short to long, each from the shorter ones inside it.",
		Step: "Loops in place of recursion",
		Time: "n^3", States: "n^2", Space: "n^2",
		Cost: func(row impl.Input) (impl.Cost, error) {
			return impl.Cost{Steps: 2 * triples(row), Bytes: tableBytes(row)}, nil
		},
		Solve: kit.Number(func(row impl.Input, count *kit.Meter) int64 { return fillTable(padded(row), count.Add)[0][len(row)+1] }),
	}
}

// fillTable returns pays[i][j], the most that the balloons between a[i] and a[j] pay.
func fillTable(a []int64, add func(states int)) (pays [][]int64) {
	pays = make([][]int64, len(a))
	for i := range pays {
		pays[i] = make([]int64, len(a))
	}
	add(len(a) - 1) // two neighbours have nothing between them
	for span := 2; span < len(a); span++ {
		for i, j := 0, span; j < len(a); i, j = i+1, j+1 {
			var best int64
			for last := i + 1; last < j; last++ {
				best = max(best, pays[i][last]+a[i]*a[last]*a[j]+pays[last][j])
			}
			pays[i][j] = best
		}
		add(len(a) - span)
	}
	return pays
}
