package coinchange

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/impl/kit"
)

func table() impl.Solver {
	return impl.Solver{
		Name: "table", File: "table.go",
		Idea: "Solve every amount from 0 up, each from the smaller ones.",
		Step: "Loops in place of recursion",
		Time: "n", States: "n", Space: "n",
		Cost: func(in impl.Input) (impl.Cost, error) {
			_, amount := split(in)
			return impl.Cost{Steps: 1.5 * cells(in), Bytes: 8 * float64(amount)}, nil
		},
		Solve: solveWith(tableFewest),
	}
}

func tableFewest(coins []int64, amount int64, count *kit.Meter) int64 {
	if best := fillTable(coins, amount, count.Tick)[amount]; best <= amount {
		return best
	}
	return impossible
}

// fillTable returns the fewest coins for each amount. No payment takes more coins than the amount,
// so amount+1 stands for "cannot be paid".
func fillTable(coins []int64, amount int64, tick func()) []int64 {
	fewest := make([]int64, amount+1)
	tick()
	for a := int64(1); a <= amount; a++ {
		best := amount + 1
		for _, coin := range coins {
			if coin <= a {
				best = min(best, fewest[a-coin]+1)
			}
		}
		fewest[a] = best
		tick()
	}
	return fewest
}
