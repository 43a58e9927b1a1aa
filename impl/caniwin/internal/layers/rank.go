package layers

// ranking orders the sets of high numbers that have one size and one sum: by their largest number,
// then by the next, and so on. A set is a falling slice of numbers.
type ranking struct {
	low, numberStride, sizeStride int
	counts                        []int
}

func rankingCounts(p *plan) int { return len(p.withSum) * (p.numbers + 1 - p.low) * p.bound() }

func newRanking(p *plan) ranking {
	r := ranking{low: p.low, numberStride: p.bound(), counts: make([]int, rankingCounts(p))}
	r.sizeStride = len(r.counts) / len(p.withSum)
	for x := p.low + 1; x <= p.numbers+1; x++ {
		r.counts[r.index(0, x, 0)] = 1
	}
	for size := 1; size < len(p.withSum); size++ {
		for x := p.low + 1; x <= p.numbers; x++ {
			sets := r.bySum(size, x+1)
			copy(sets, r.bySum(size, x))
			for sum, without := range r.bySum(size-1, x)[:max(len(sets)-x, 0)] {
				sets[sum+x] += without
			}
		}
	}
	return r
}

func (r *ranking) index(size, x, sum int) int {
	return size*r.sizeStride + (x-r.low-1)*r.numberStride + sum
}

func (r *ranking) bySum(size, x int) []int { return r.counts[r.index(size, x, 0):][:r.numberStride] }

// below counts the sets with a size and a sum whose numbers are less than x.
func (r *ranking) below(size, x, sum int) int { return r.counts[r.index(size, x, sum)] }

// setAt fills set with the one of its size that has a sum and a rank. Its numbers are at most largest.
func (r *ranking) setAt(set []int, sum, rank, largest int) {
	x := min(largest, sum)
	for i := range set {
		for r.below(len(set)-i, x, sum) > rank {
			x--
		}
		set[i], rank, sum, x = x, rank-r.below(len(set)-i, x, sum), sum-x, x-1
	}
}

// rankWith returns the rank of a set once x is put in at a place, which makes its sum the given one.
// For each number, it counts the sets that agree above it and are less there.
func (r *ranking) rankWith(set []int, place, x, sum int) (rank int) {
	size := len(set) + 1
	for _, y := range set[:place] {
		rank, size, sum = rank+r.below(size, y, sum), size-1, sum-y
	}
	rank, size, sum = rank+r.below(size, x, sum), size-1, sum-x
	for _, y := range set[place:] {
		rank, size, sum = rank+r.below(size, y, sum), size-1, sum-y
	}
	return rank
}
