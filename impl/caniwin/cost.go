package caniwin

import (
	"fmt"
	"math"

	"example.com/solvebench/impl"
)

// maskBits is the largest M whose sets of numbers fit in one word.
const maskBits = 64

var errMaskTooWide = fmt.Errorf("takes M up to %d, one bit for each number", maskBits)

// treeCost estimates a search without a memo. M! bounds its calls, but far too loosely, since it
// stops at the first win. The worst totals measured up to M = 14 lie under 5^M/150, and a small
// total has no more lines of play than it has compositions.
func treeCost(m, total int64) impl.Cost {
	calls := min(math.Pow(5, float64(m))/150+100, math.Exp2(float64(total)))
	return impl.Cost{Steps: calls * (8 + float64(m)), Bytes: 128 * float64(m)}
}

// setsBelow counts the subsets of 1..m whose sum is under limit. Those are all the positions
// that a memoised search can meet. M is at most maskBits.
func setsBelow(m, limit int64) float64 {
	if limit > sumUpTo(m) {
		return math.Exp2(float64(m))
	}
	if limit <= 0 {
		return 0
	}
	withSum := make([]float64, limit)
	withSum[0] = 1
	for x := int64(1); x <= m; x++ {
		for sum := limit - 1; sum >= x; sum-- {
			withSum[sum] += withSum[sum-x]
		}
	}
	var sets float64
	for _, count := range withSum {
		sets += count
	}
	return sets
}

// mapCost estimates a search that keeps its positions in a hash map.
func mapCost(m int64, positions float64) impl.Cost {
	return impl.Cost{Steps: positions * float64(m) * 25, Bytes: positions * 64}
}

// arrayCost estimates a search that keeps a byte for every set.
func arrayCost(m int64, positions float64) impl.Cost {
	sets := math.Exp2(float64(m))
	stepsPerMove := 2.0
	if m > 22 { // the table has outgrown the caches
		stepsPerMove = 5
	}
	return impl.Cost{Steps: positions*float64(m)*stepsPerMove + sets/16, Bytes: sets}
}
