package stonegame2

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

func memo() impl.Solver {
	return impl.Solver{
		Name: "memo", File: "memo.go",
		Idea: "A position is only the next pile and K, so remember each pair.",
		Time: "n^3", States: "n^2", Space: "n^2",
		Cost: func(piles impl.Input) (impl.Cost, error) {
			n := float64(len(piles))
			return gamekit.Recursion(n, impl.Cost{Steps: n*n*n/5 + 10*n*n, Bytes: 5 * n * n})
		},
		Solve: gamekit.RowValue(memoValue),
	}
}

func memoValue(piles []int64, count *meter.Meter) int64 {
	n, left := len(piles), suffixSums(piles)
	width := n/2 + 1 // with a larger K, the mover takes everything
	memo, known := make([]int64, n*width), make([]bool, n*width)
	var gets func(i, k int) int64
	gets = func(i, k int) int64 {
		if i+2*k >= n {
			return left[i]
		}
		cell := i*width + k
		if !known[cell] {
			count.Tick()
			for x := 1; x <= 2*k; x++ {
				memo[cell] = max(memo[cell], left[i]-gets(i+x, max(k, x)))
			}
			known[cell] = true
		}
		return memo[cell]
	}
	first := gets(0, 1)
	if n <= 2 {
		count.Tick() // the start, which gets settled without the memo
	}
	return first - (left[0] - first)
}
