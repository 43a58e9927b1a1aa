package coinchange

import (
	"math"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/kit"
)

func naive() impl.Solver {
	return impl.Solver{
		Name: "naive", File: "naive.go",
		Idea: "Pay each coin that fits, and solve what is left in the same way.",
		Time: "2^n", States: "2^n", Space: "n",
		Cost:  naiveCost,
		Solve: solveWith(naiveFewest),
	}
}

func naiveFewest(coins []int64, left int64, count *kit.Meter) int64 {
	count.Tick()
	if left == 0 {
		return 0
	}
	best := int64(impossible)
	for _, coin := range coins {
		if coin > left {
			continue
		}
		rest := naiveFewest(coins, left-coin, count)
		if rest != impossible && (best == impossible || rest+1 < best) {
			best = rest + 1
		}
	}
	return best
}

// naiveCost bounds the calls, one for each sequence of coins that fits. At most e^(rate·a) of
// those add up to a, where the rate makes the sum of e^(-rate·coin) equal to 1.
func naiveCost(in impl.Input) (impl.Cost, error) {
	coins, amount := split(in)
	kinds, smallest := float64(len(coins)), float64(slices.Min(coins))
	low, rate := 0.0, math.Log(kinds)/smallest
	for range 12 { // a bisection, to within a part in 4,000 of the first guess
		middle, sum := (low+rate)/2, 0.0
		for _, coin := range coins {
			sum += math.Exp(-middle * float64(coin))
		}
		if sum > 1 {
			low = middle
		} else {
			rate = middle
		}
	}
	depth := float64(amount)/smallest + 1
	calls := min(depth, 1/-math.Expm1(-rate*smallest)+1) * math.Exp(rate*float64(amount))
	return kit.Recursion(depth, impl.Cost{Steps: calls * (4 + kinds)})
}
