package burstballoons

import (
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/kit"
)

func memo() impl.Solver {
	return impl.Solver{
		Name: "memo", File: "memo.go",
		Idea: "A part of the row is known by its two ends, so remember what each part pays.",
		Time: "n^3", States: "n^2", Space: "n^2",
		Cost: func(row impl.Input) (impl.Cost, error) {
			return kit.Recursion(float64(len(row)), impl.Cost{Steps: 6 * triples(row), Bytes: tableBytes(row)})
		},
		Solve: kit.Number(memoBest),
	}
}

func memoBest(row impl.Input, count *kit.Meter) int64 {
	const unknown = -1 // not 0, which a part can really pay
	a := padded(row)
	known := make([][]int64, len(a))
	for i := range known {
		known[i] = slices.Repeat([]int64{unknown}, len(a))
	}
	var between func(i, j int) int64
	between = func(i, j int) int64 {
		if known[i][j] == unknown {
			count.Tick()
			var best int64
			for last := i + 1; last < j; last++ {
				best = max(best, between(i, last)+a[i]*a[last]*a[j]+between(last, j))
			}
			known[i][j] = best
		}
		return known[i][j]
	}
	return between(0, len(a)-1)
}
