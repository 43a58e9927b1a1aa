package coinchange

import (
	"math/bits"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/kit"
)

// This is a breadth-first search. Round k finds the amounts that k coins pay and fewer do not, and
// the first round that finds the wanted amount is the answer. An amount is a bit, so adding a coin
// to 64 amounts is one shift. Only the words that gained a bit in the last round are shifted, so the
// search never takes more steps than the table.
func bitSearch() impl.Solver {
	return impl.Solver{
		Name: "bit-search", File: "bitsearch.go",
		Idea: "Search by the number of coins, with a bit for each amount: one shift adds a coin to 64 amounts.",
		Step: "Bits in place of a table",
		Time: "n", States: "n", Space: "n",
		Cost:  func(in impl.Input) (impl.Cost, error) { return bitSearchCost(split(in)), nil },
		Solve: solveWith(searchByRounds),
	}
}

// bitSearchCost is that of the worst case, in which each word gains one bit at a time.
func bitSearchCost(coins []int64, amount int64) impl.Cost {
	return impl.Cost{Steps: 1.5 * (float64(amount) + 1) * float64(len(coins)), Bytes: float64(amount)}
}

// amounts is a set of the 64 amounts from 64*word up.
type amounts struct {
	word int64
	bits uint64
}

func searchByRounds(coins []int64, amount int64, count *kit.Meter) int64 {
	last := amount / 64
	// paid holds the amounts of earlier rounds, and found those of this one. What lies past the
	// amount counts as paid, so that the search stays out of it.
	paid, found := make([]uint64, last+2), make([]uint64, last+2)
	paid[last], paid[last+1] = ^uint64(1)<<(amount%64), ^uint64(0)
	paid[0] |= 1
	count.Tick()

	frontier, touched := []amounts{{0, 1}}, []int64(nil)
	find := func(word int64, bits uint64) {
		if bits &^= paid[word]; bits != 0 {
			if found[word] == 0 {
				touched = append(touched, word)
			}
			found[word] |= bits
		}
	}
	for round := int64(0); len(frontier) > 0; round++ {
		if paid[last]>>(amount%64)&1 != 0 {
			return round
		}
		for _, from := range frontier {
			for _, coin := range coins {
				if word, shift := from.word+coin>>6, uint(coin&63); word <= last {
					find(word, from.bits<<shift)
					find(word+1, from.bits>>(64-shift))
				}
			}
		}
		frontier = frontier[:0]
		for _, word := range touched {
			frontier = append(frontier, amounts{word, found[word]})
			count.Add(bits.OnesCount64(found[word]))
			paid[word], found[word] = paid[word]|found[word], 0
		}
		touched = touched[:0]
	}
	return impossible
}
