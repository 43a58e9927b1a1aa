package coinchange

import (
	"math"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/kit"
)

// faults are wrong on purpose, each in a way that people really get this problem wrong.
func faults() []impl.Solver {
	return []impl.Solver{
		fault("largest-first", "Always pays the largest coin that fits.", func(coins []int64, amount int64) int64 {
			return payGreedily(coins, amount).count()
		}),
		fault("first-found", "Tries large coins first and backs up at dead ends, but stops at the first payment.", firstFound),
		fault("each-coin-once", "Fills the table downwards, which lets each coin be used only once.", eachCoinOnce),
		fault("low-infinity", "Lets 10,000 coins stand for an amount that cannot be paid.", func(coins []int64, amount int64) int64 {
			if best := fillTable(coins, amount, func() {})[amount]; best <= amount && best < 10_000 {
				return best
			}
			return impossible
		}),
		fault("wrapped-infinity", "Adds a coin to the largest 32-bit number, which turns it negative.", wrappedInfinity),
	}
}

func fault(name, idea string, fewest func(coins []int64, amount int64) int64) impl.Solver {
	return impl.Solver{
		Name: "fault-" + name, Idea: idea, Cost: table().Cost,
		Solve: solveWith(func(coins []int64, amount int64, _ *kit.Meter) int64 { return fewest(coins, amount) }),
	}
}

// firstFound gives what such a search gives, with a table to tell it the dead ends.
func firstFound(coins []int64, amount int64) int64 {
	fewest := fillTable(coins, amount, func() {})
	return payWhile(coins, amount, func(left, coin int64) bool { return fewest[left-coin] <= amount }).count()
}

func eachCoinOnce(coins []int64, amount int64) int64 {
	fewest := slices.Repeat([]int64{amount + 1}, int(amount)+1)
	fewest[0] = 0
	for _, coin := range coins {
		for a := amount; a >= coin; a-- {
			fewest[a] = min(fewest[a], fewest[a-coin]+1)
		}
	}
	if fewest[amount] > amount {
		return impossible
	}
	return fewest[amount]
}

func wrappedInfinity(coins []int64, amount int64) int64 {
	fewest := slices.Repeat([]int32{math.MaxInt32}, int(amount)+1)
	fewest[0] = 0
	for _, coin := range coins {
		for a := coin; a <= amount; a++ {
			fewest[a] = min(fewest[a], fewest[a-coin]+1)
		}
	}
	if fewest[amount] == math.MaxInt32 {
		return impossible
	}
	return int64(fewest[amount])
}
