package growth

import (
	"math"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
)

const (
	smallestSize = 4
	largestSize  = 1 << 21
	// A solver that cannot pass this size is run at every size, and others at two a doubling.
	largestDense = 64
	// With this many sizes in hand, a further one must cost under a tenth of the limit.
	enoughSizes = 16
)

// sizesFor goes by estimates alone, so that every machine runs the same sizes.
func sizesFor(game impl.Game, solver impl.Solver, limits budget.Budget) []int64 {
	var dense, sparse []int64
	for size := int64(smallestSize); size <= largestDense; size++ {
		dense = append(dense, size)
	}
	for size := int64(smallestSize); size <= largestSize; size *= 2 {
		sparse = append(sparse, size)
		if size < largestSize {
			sparse = append(sparse, oddAfter(game, size))
		}
	}
	if sizes := affordable(game, solver, limits, sparse); len(sizes) > 0 && sizes[len(sizes)-1] > largestDense {
		return sizes
	}
	return affordable(game, solver, limits, dense)
}

// oddAfter is the odd size half a doubling on, or its neighbour in a game without odd sizes.
func oddAfter(game impl.Game, size int64) int64 {
	odd := int64(float64(size)*math.Sqrt2) | 1
	if _, ok := budget.HardAt(game, smallestSize|1); !ok {
		return odd + 1
	}
	return odd
}

// affordable returns the candidates that the solver climbs to.
func affordable(game impl.Game, solver impl.Solver, limits budget.Budget, candidates []int64) []int64 {
	estimate, thrifty := budget.EstimateOf(game, solver), limits
	thrifty.Time /= 10
	var sizes []int64
	for hard := range limits.Climb(game, estimate, slices.Values(candidates)) {
		if len(sizes) >= enoughSizes && thrifty.Check(estimate(hard.Input)) != nil {
			break
		}
		sizes = append(sizes, hard.Size)
	}
	return sizes
}
