package sweep

import "math/bits"

// SumUpTo is 1+…+n.
func SumUpTo(n int) int { return n * (n + 1) / 2 }

// SumOf adds up a set whose lowest bit stands for the number first.
func SumOf(set, first int) int {
	sum := 0
	for ; set != 0; set &= set - 1 {
		sum += first + bits.TrailingZeros(uint(set))
	}
	return sum
}

// SetsBelow counts the sets of the numbers from first to last whose sum is less than s, for each s
// up to limit.
func SetsBelow(first, last, limit int) []int {
	below := make([]int, limit+1)
	for s := 1; s <= limit; s++ {
		below[s] = 1
	}
	for x := first; x <= last; x++ {
		for s := limit; s > x; s-- {
			below[s] += below[s-x]
		}
	}
	return below
}
