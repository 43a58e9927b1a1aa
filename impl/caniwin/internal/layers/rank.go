package layers

// ranking orders the sets of high numbers that have one size and one sum: by their largest number,
// then by the next, and so on. A set is a falling slice of numbers.
type ranking struct {
	low, numberStride, sizeStride int
	counts                        []int
}

// leastRanked is the least size that has several sets of one sum. Smaller ones need no counts.
const leastRanked = 2

func rankingCounts(p *plan) int {
	return max(len(p.withSum)-leastRanked, 0) * (p.numbers + 1 - p.low) * p.bound()
}

func newRanking(p *plan) ranking {
	r := ranking{low: p.low, numberStride: p.bound(), sizeStride: (p.numbers + 1 - p.low) * p.bound(), counts: make([]int, rankingCounts(p))}
	for size := leastRanked; size < len(p.withSum); size++ {
		for x := p.low + 1; x <= p.numbers; x++ {
			sets := r.bySum(size, x+1)
			copy(sets, r.bySum(size, x))
			if size == leastRanked {
				for other := p.low + 1; other < x && other+x < len(sets); other++ {
					sets[other+x]++
				}
				continue
			}
			for sum, without := range r.bySum(size-1, x)[:max(len(sets)-x, 0)] {
				sets[sum+x] += without
			}
		}
	}
	return r
}

func (r *ranking) index(size, x, sum int) int {
	return (size-leastRanked)*r.sizeStride + (x-r.low-1)*r.numberStride + sum
}

func (r *ranking) bySum(size, x int) []int { return r.counts[r.index(size, x, 0):][:r.numberStride] }

// below counts the sets with a size and a sum whose numbers are less than x.
func (r *ranking) below(size, x, sum int) int { return r.counts[r.index(size, x, sum)] }

// setAt fills set with the one of its size that has a sum and a rank. Its numbers are at most largest.
func (r *ranking) setAt(set []int, sum, rank, largest int) {
	x := largest
	for i := range set {
		size := len(set) - i
		if size < leastRanked {
			set[i] = sum
			break
		}
		x = min(x, sum-(size-1)*(r.low+1)) // the others are high numbers too
		at := r.index(size, x, sum)
		for r.counts[at] > rank {
			x, at = x-1, at-r.numberStride
		}
		set[i], rank, sum, x = x, rank-r.counts[at], sum-x, x-1
	}
}

// rankWith returns the rank of a set once x is put in at a place, which makes its sum the given one.
// For each number but the last, it counts the sets that agree above it and are less there.
func (r *ranking) rankWith(set []int, place, x, sum int) (rank int) {
	size := len(set) + 1
	for _, y := range set[:place] {
		rank, size, sum = rank+r.below(size, y, sum), size-1, sum-y
	}
	if place == len(set) {
		return rank
	}
	rank, size, sum = rank+r.below(size, x, sum), size-1, sum-x
	for _, y := range set[place : len(set)-1] {
		rank, size, sum = rank+r.below(size, y, sum), size-1, sum-y
	}
	return rank
}
