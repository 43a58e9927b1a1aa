package coinchange

import (
	"iter"
	"math"
	"math/rand/v2"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/kit"
)

func checks() impl.Checks {
	return impl.Checks{
		Examples: []impl.Case{
			{Input: impl.Input{1, 2, 5, 11}, Answer: "3"},
			{Input: impl.Input{2, 3}, Answer: "-1"},
			{Input: impl.Input{1, 0}, Answer: "0"},
			{Input: impl.Input{186, 419, 83, 408, 6249}, Answer: "20"},
		},
		Hard: []impl.Input{
			{1, 10_000},                          // the most coins, and the deepest recursion
			{1, math.MaxInt32, 2},                // an amount plus a coin overflows 32 bits
			{2, 4, 6, 8, 10, 12, 14, 16, 9999},   // all dead ends, which a memo must remember too
			{411, 412, 413, 414, 415, 416, 9864}, // close coins defeat the pruning of a search
			// More amounts that cannot be paid, though the coins have no common factor:
			{4, 8, 12, 16, 20, 24, 28, 32, 9997, 9999},                         // the one odd coin leaves too little
			{3, 6, 9, 12, 15, 18, 21, 24, 10_001, 9998},                        // the coin that would help is too large
			{801, 802, 803, 804, 805, 806, 807, 808, 809, 810, 811, 812, 9999}, // 12 coins fall short, and 13 pay too much
		},
		Laws:       laws(),
		References: []impl.Solver{queueSearch()},
		Enumerate:  enumerate,
		Exhaustive: impl.Limits{MinSize: 0, MaxSize: 16, MinValue: 1, MaxValue: 6},
		Deep:       impl.Limits{MinSize: 0, MaxSize: 70, MinValue: 1, MaxValue: 9},
		Generate:   generate,
		Random:     impl.Limits{MinSize: 0, MaxSize: 200_000, MinValue: 1, MaxValue: math.MaxInt64},
	}
}

// enumerate yields each amount with every set of coins within the limits.
func enumerate(limits impl.Limits) iter.Seq[impl.Input] {
	return func(yield func(impl.Input) bool) {
		values := min(limits.MaxValue-limits.MinValue+1, mostCoins)
		for amount := limits.MinSize; amount <= limits.MaxSize; amount++ {
			for set := 1; set < 1<<values; set++ {
				var in impl.Input
				for i := range values {
					if set>>i&1 != 0 {
						in = append(in, limits.MinValue+i)
					}
				}
				if !yield(append(in, amount)) {
					return
				}
			}
		}
	}
}

// generate draws unsorted coins of one scale. A common factor makes most amounts impossible, and
// coins near a multiple of 64 meet the seams between words of bits.
func generate(r *rand.Rand, limits impl.Limits) impl.Input {
	amount := kit.RandomSize(r, limits)
	largest := [...]int64{8, 30, 130, 500, amount/4 + 2, amount + 2}[r.IntN(6)]
	factor := [...]int64{1, 1, 1, 1, 2, 3}[r.IntN(6)]
	coins := make([]int64, 1+r.IntN([...]int{3, 5, mostCoins}[r.IntN(3)]))
	for i := range coins {
		coin := factor * kit.Between(r, 1, largest)
		switch r.IntN(24) {
		case 0:
			coin = limits.MaxValue - r.Int64N(2)
		case 1:
			coin = 64*kit.Between(r, 1, 3) + kit.Between(r, -1, 1)
		}
		coins[i] = min(max(coin, limits.MinValue), limits.MaxValue)
	}
	if payable := payableBelow(r, coins, amount); r.IntN(3) > 0 && payable >= limits.MinSize {
		amount = payable
	}
	return join(coins, amount)
}

// payableBelow returns a sum of the coins that is a little under the amount. Without it, most
// random inputs would have the answer -1.
func payableBelow(r *rand.Rand, coins []int64, amount int64) int64 {
	left := amount
	for _, coin := range coins[1:] {
		left -= coin * kit.Between(r, 0, left/coin)
	}
	return amount - left%coins[0]
}

func workloads() impl.Workloads {
	withCoins := func(name string, coins ...int64) kit.Shape {
		return kit.Shape{Name: name, Make: func(_ *rand.Rand, amount int64) impl.Input { return join(coins, amount) }}
	}
	return kit.Workloads([]string{"primes-n30", "primes-n10000", "close-n9864", "even-n9999", "primes-n1000000"},
		withCoins("primes", 2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37),
		withCoins("close", 411, 412, 413, 414, 415, 416, 417, 418, 419, 420, 421, 422),
		withCoins("even", 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24),
		withCoins("cents", 1, 5, 10, 25))
}
