package caniwin

import "example.com/solvebench/impl"

// setMemo is an array where the search meets a good share of all sets, and a map where it meets
// few, so that a small total stays cheap at any M.
type setMemo struct {
	dense  []outcome
	sparse map[uint64]outcome
}

func isDense(m, total int64) bool {
	const largestM = 32
	return m <= 12 || m <= largestM && total-m > sumUpTo(m)/5
}

func newSetMemo(m, total int) setMemo {
	if isDense(int64(m), int64(total)) {
		return setMemo{dense: make([]outcome, 1<<m)}
	}
	return setMemo{sparse: map[uint64]outcome{}}
}

func (s *setMemo) get(set uint64) outcome {
	if s.dense != nil {
		return s.dense[set]
	}
	return s.sparse[set]
}

func (s *setMemo) set(set uint64, o outcome) {
	if s.dense != nil {
		s.dense[set] = o
	} else {
		s.sparse[set] = o
	}
}

// prunedCost counts the positions in which the largest unused number falls short of the total.
func prunedCost(m, total int64) (impl.Cost, error) {
	if m > maskBits {
		return impl.Cost{}, errMaskTooWide
	}
	// withSum counts the sets of the numbers below the largest unused one, above which all are used.
	var positions float64
	withSum := make([]float64, total)
	withSum[0] = 1
	for largest := int64(1); largest <= m; largest++ {
		for _, sets := range withSum[:max(total-(sumUpTo(m)-sumUpTo(largest-1)), 0)] {
			positions += sets
		}
		for sum := total - 1; sum >= largest; sum-- {
			withSum[sum] += withSum[sum-largest]
		}
	}
	if isDense(m, total) {
		cost := arrayCost(m, positions)
		cost.Steps *= 0.75 // it steps through unused numbers only
		return cost, nil
	}
	return mapCost(m, positions), nil
}
