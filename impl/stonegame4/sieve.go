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
	wins := make([]uint64, n/64+1) // a bit for each heap, so that the scattered marks stay in the cache
	isWon := func(heap int) bool { return wins[heap>>6]>>(heap&63)&1 != 0 }
	counted := 0
	for heap := 0; heap < n; heap++ {
		if isWon(heap) {
			continue
		}
		count.Add(heap - counted)
		counted = heap
		for root := 1; heap+root*root <= n; root++ {
			above := heap + root*root
			wins[above>>6] |= 1 << (above & 63)
		}
	}
	count.Add(n - counted)
	return isWon(n)
}
