package coinchange

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/impl/kit"
)

// Say the largest coin is worth L. Among any L smaller coins, some add up to a multiple of L, and
// fewer coins worth L pay the same. So a best payment has under L smaller coins, and whatever those
// cannot cover is paid in the largest coin. That leaves an amount of about L times the second
// largest coin at most, however large the amount was. The time still depends on the values of the
// coins, so this too is pseudo-polynomial.
func trimmedSearch() impl.Solver {
	search, _ := sources.ReadFile("bitsearch.go")
	return impl.Solver{
		Name: "trimmed-search", File: "trimmed.go",
		Engine: []impl.Listing{{File: "impl/coinchange/bitsearch.go", Source: string(search)}},
		Idea:   "A best payment has few small coins, so pay most of a large amount in the largest coin at once.",
		Step:   "A proof in place of most of the search",
		Time:   "n", States: "n", Space: "n",
		Cost: func(in impl.Input) (impl.Cost, error) {
			coins, amount := split(in)
			_, left := trim(coins, amount)
			return bitSearchCost(coins, left), nil
		},
		Solve: solveWith(trimmedFewest),
	}
}

func trimmedFewest(coins []int64, amount int64, count *kit.Meter) int64 {
	used, left := trim(coins, amount)
	rest := searchByRounds(coins, left, count)
	if rest == impossible {
		return impossible
	}
	return used + rest
}

// trim returns a number of largest coins that a best payment surely has, and what they leave.
func trim(coins []int64, amount int64) (used, left int64) {
	var largest, second int64
	for _, coin := range coins {
		if coin <= amount && coin != largest {
			largest, second = max(largest, coin), max(second, min(largest, coin))
		}
	}
	if largest == 0 || second > amount/largest {
		return 0, amount
	}
	used = (amount - (largest-1)*second) / largest
	return used, amount - used*largest
}
