package stonegame4

import (
	"math"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

func sieve() impl.Solver {
	return impl.Solver{
		Name: "sieve", File: "sieve.go",
		Idea: "Lost heaps are rare, so work forwards from each and mark the heaps that reach it.",
		Step: "Work from the lost positions only",
		Time: "n^1.5", States: "n", Space: "n",
		Cost: func(in impl.Input) (impl.Cost, error) {
			// About n^0.7 heaps are lost, and each marks up to √n others.
			n := float64(in[0])
			return impl.Cost{Steps: 2*math.Pow(n, 1.2) + 2*n, Bytes: n}, nil
		},
		Solve: gamekit.HeapWins(sieveWins),
	}
}

func sieveWins(n int, count *meter.Meter) bool {
	wins := make([]bool, n+1)
	counted := 0
	for heap := 0; heap < n; heap++ {
		if wins[heap] {
			continue
		}
		count.Add(heap - counted)
		counted = heap
		for root := 1; heap+root*root <= n; root++ {
			wins[heap+root*root] = true
		}
	}
	count.Add(n - counted)
	return wins[n]
}
