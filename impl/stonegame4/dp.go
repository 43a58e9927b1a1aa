package stonegame4

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

func dp() impl.Solver {
	return impl.Solver{
		Name: "dp", File: "dp.go",
		Idea: "Settle the heaps from small to large, each by looking back for a lost one.",
		Time: "n^1.5", States: "n", Space: "n",
		Cost: func(in impl.Input) (impl.Cost, error) {
			n := float64(in[0])
			return impl.Cost{Steps: allMoves(n)/2 + 10*n, Bytes: n}, nil
		},
		Solve: gamekit.HeapWins(dpWins),
	}
}

func dpWins(n int, count *meter.Meter) bool {
	wins := make([]bool, n+1)
	for heap := 1; heap <= n; heap++ {
		count.Tick()
		for root := 1; root*root <= heap; root++ {
			if !wins[heap-root*root] {
				wins[heap] = true
				break
			}
		}
	}
	return wins[n]
}
