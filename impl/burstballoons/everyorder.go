package burstballoons

import (
	"math"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/kit"
)

func everyOrder() impl.Solver {
	return impl.Solver{
		Name: "every-order", File: "everyorder.go",
		Idea: "Burst each balloon first, and solve the shorter row in the same way.",
		Time: "n!", States: "n!", Space: "n^2",
		Cost: func(row impl.Input) (impl.Cost, error) {
			n := float64(len(row))
			return impl.Cost{Steps: 20 * math.E * math.Gamma(n+1), Bytes: 8 * n * n}, nil
		},
		Solve: kit.Number(func(row impl.Input, count *kit.Meter) int64 { return tryEveryOrder(padded(row), count) }),
	}
}

func tryEveryOrder(a []int64, count *kit.Meter) int64 {
	count.Tick()
	var best int64
	for i := 1; i < len(a)-1; i++ {
		rest := slices.Concat(a[:i], a[i+1:])
		best = max(best, a[i-1]*a[i]*a[i+1]+tryEveryOrder(rest, count))
	}
	return best
}
