package layers

// ranking orders the sets of high numbers that have one size and a sum below the bound: by their
// largest number, then by the next, and so on. A set is a rising slice of numbers.
type ranking struct {
	*plan
	numberStride, sizeStride int
	counts                   []int
}

// newRanking covers the sizes below layers.
func newRanking(p *plan, layers int) *ranking {
	r := &ranking{plan: p, numberStride: p.bound() + 1}
	r.sizeStride = (p.numbers + 2) * r.numberStride
	r.counts = make([]int, layers*r.sizeStride)
	for x := p.low + 1; x <= p.numbers+1; x++ {
		for limit := 1; limit <= p.bound(); limit++ {
			r.counts[r.index(0, x, limit)] = 1
		}
	}
	for size := 1; size < layers; size++ {
		for x := p.low + 1; x <= p.numbers; x++ {
			for limit := 1; limit <= p.bound(); limit++ {
				r.counts[r.index(size, x+1, limit)] = r.below(size, x, limit) + r.below(size-1, x, max(limit-x, 0))
			}
		}
	}
	return r
}

func (r *ranking) index(size, x, limit int) int { return size*r.sizeStride + x*r.numberStride + limit }

// below counts the sets of a size whose numbers are less than x and whose sum is less than limit.
// A rank adds this up over a set: for each number, the sets that agree above it and are less there.
func (r *ranking) below(size, x, limit int) int { return r.counts[r.index(size, x, limit)] }

// setAt fills set with the one of its size that has a rank.
func (r *ranking) setAt(rank int, set []int) {
	limit := r.bound()
	for i := len(set) - 1; i >= 0; i-- {
		x := r.low + 1
		for r.below(i+1, x+1, limit) <= rank {
			x++
		}
		set[i], rank, limit = x, rank-r.below(i+1, x, limit), limit-x
	}
}

// advance turns a set that is not the last of its size into the next. It raises the smallest
// number that can be raised, and gives those before it their least values.
func (r *ranking) advance(set []int, sum int) {
	for i, x := range set {
		if (i+1 == len(set) || x+1 < set[i+1]) && sum+1 < r.bound() {
			set[i]++
			return
		}
		set[i] = r.low + 1 + i
		sum += set[i] - x
	}
}

// appendSupersets appends the rank of each set that has one more number and is within the bound.
// Limit is what the set leaves of the bound.
func (r *ranking) appendSupersets(ranks, set []int, limit int) []int {
	last := min(limit-1, r.numbers)
	if last <= r.low {
		return ranks
	}
	// The numbers above the new one move up a place, and keep their limits.
	above := 0
	for i, left := 0, limit; i < len(set); i++ {
		left += set[i]
		above += r.below(i+2, set[i], left)
	}
	place, left := 0, limit
	for x := r.low + 1; x <= last; x++ {
		if place < len(set) && set[place] == x {
			left += x
			above -= r.below(place+2, x, left)
			place++
			continue
		}
		// The numbers below it keep their places, and their limits fall by it.
		rank, less := above+r.below(place+1, x, left), limit-x
		for i, y := range set[:place] {
			less += y
			rank += r.below(i+1, y, less)
		}
		ranks = append(ranks, rank)
	}
	return ranks
}
