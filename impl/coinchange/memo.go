package coinchange

import (
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/kit"
)

func memo() impl.Solver {
	return impl.Solver{
		Name: "memo", File: "memo.go",
		Idea: "The order of the coins paid does not matter, so remember each amount that is left.",
		Time: "n", States: "n", Space: "n",
		Cost: func(in impl.Input) (impl.Cost, error) {
			coins, amount := split(in)
			return kit.Recursion(float64(amount/slices.Min(coins)), impl.Cost{Steps: 4 * cells(in), Bytes: 8 * float64(amount)})
		},
		Solve: solveWith(memoFewest),
	}
}

func memoFewest(coins []int64, amount int64, count *kit.Meter) int64 {
	known := make([]int64, amount+1) // 0 stands for "not solved yet"
	var fewest func(left int64) int64
	fewest = func(left int64) int64 {
		if left == 0 || known[left] != 0 {
			return known[left]
		}
		count.Tick()
		best := int64(impossible)
		for _, coin := range coins {
			if coin > left {
				continue
			}
			if rest := fewest(left - coin); rest != impossible && (best == impossible || rest+1 < best) {
				best = rest + 1
			}
		}
		known[left] = best // a dead end is remembered too, or it would be searched again and again
		return best
	}
	count.Tick() // the amount 0
	return fewest(amount)
}
