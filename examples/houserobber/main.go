// Houserobber is the solvebench command line for one problem of its own.
package main

import (
	"example.com/solvebench"
	"example.com/solvebench/impl"
	"example.com/solvebench/impl/kit"
)

func main() {
	solvebench.Main(houseRobber())
}

func houseRobber() impl.Game {
	return impl.Game{
		Name:    "house-robber",
		Summary: "Choose numbers from a row, but never two neighbours. What is the largest sum?",
		Params:  []string{"nums"},
		Row:     true,
		Checks: impl.Checks{
			Generate: kit.RandomRow,
			Random:   impl.Limits{MinSize: 1, MaxSize: 10_000, MinValue: 0, MaxValue: 400},
		},
		Solvers: []impl.Solver{{
			Name: "naive", Idea: "Take the first number and skip the next, or leave it.",
			Time: "1.62^n", States: "1.62^n", Space: "n",
			Solve: kit.Number(naive),
		}, {
			Name: "rolling", Idea: "Keep only the best sums of the last two prefixes.",
			Time: "n", States: "n", Space: "1",
			Solve: kit.Number(rolling),
		}},
	}
}

func naive(nums impl.Input, count *kit.Meter) int64 {
	count.Tick()
	if len(nums) == 0 {
		return 0
	}
	taken := nums[0] + naive(nums[min(2, len(nums)):], count)
	return max(taken, naive(nums[1:], count))
}

func rolling(nums impl.Input, count *kit.Meter) int64 {
	var twoBack, oneBack int64
	for _, x := range nums {
		count.Tick()
		twoBack, oneBack = oneBack, max(oneBack, twoBack+x)
	}
	return oneBack
}
