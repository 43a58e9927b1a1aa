package nim

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

func dp() impl.Solver {
	return impl.Solver{
		Name: "dp", File: "dp.go",
		Idea: "Settle the heaps from small to large, keeping only the last three.",
		Time: "n", States: "n", Space: "1",
		Cost:  func(in impl.Input) (impl.Cost, error) { return impl.Cost{Steps: 2 * float64(in[0])}, nil },
		Solve: gamekit.HeapWins(dpWins),
	}
}

func dpWins(n int, count *meter.Meter) bool {
	const batch = 1 << 12
	// Heap 0 is lost. The two "heaps" below it count as won, so that no move goes there.
	threeBack, twoBack, oneBack := true, true, false
	for done := 0; done < n; done += batch {
		heaps := min(batch, n-done)
		for range heaps {
			threeBack, twoBack, oneBack = twoBack, oneBack, !(oneBack && twoBack && threeBack)
		}
		count.Add(heaps)
	}
	return oneBack
}
