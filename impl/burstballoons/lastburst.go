package burstballoons

import (
	"math"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/kit"
)

// The first burst joins the two sides of the row, so they cannot be solved apart. The last burst
// keeps them apart: it stands between them until both are gone.
func lastBurst() impl.Solver {
	return impl.Solver{
		Name: "last-burst", File: "lastburst.go",
		Idea: "Choose the balloon that bursts last, which splits the row into two independent parts.",
		Time: "3^n", States: "3^n", Space: "n",
		Cost: func(row impl.Input) (impl.Cost, error) {
			n := float64(len(row))
			return kit.Recursion(n, impl.Cost{Steps: 4 * math.Pow(3, n), Bytes: 8 * n})
		},
		Solve: kit.Number(func(row impl.Input, count *kit.Meter) int64 { return between(padded(row), 0, len(row)+1, count) }),
	}
}

// between is the most that the balloons between a[i] and a[j] pay while those two still stand.
func between(a []int64, i, j int, count *kit.Meter) int64 {
	count.Tick()
	var best int64
	for last := i + 1; last < j; last++ {
		best = max(best, between(a, i, last, count)+a[i]*a[last]*a[j]+between(a, last, j, count))
	}
	return best
}
