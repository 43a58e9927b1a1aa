package stonegame2

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

// faults are wrong on purpose, each in a way that people really get this game wrong.
func faults() []impl.Solver {
	plant := func(name, idea string, mistake mistake) impl.Solver {
		fault := gamekit.ValueFault(name, idea, mistake.value)
		fault.Cost = memo().Cost
		return fault
	}
	return []impl.Solver{
		plant("memo-too-small", "Makes the memo n by n, though K starts at 1.", mistake{smallMemo: true}),
		plant("k-shrinks", "Sets K to the piles just taken, even if that is fewer.", mistake{kShrinks: true}),
		plant("memo-ignores-k", "Keys the memo on the next pile alone.", mistake{ignoresK: true}),
	}
}

// mistake selects what is wrong with an otherwise right memoised search.
type mistake struct{ smallMemo, kShrinks, ignoresK bool }

func (m mistake) value(piles impl.Input) int64 {
	n, left := len(piles), suffixSums(piles)
	memo, width := make([][]*int64, n), n+1
	if m.smallMemo {
		width = n
	}
	for i := range memo {
		memo[i] = make([]*int64, width)
	}
	var gets func(i, k int) int64
	gets = func(i, k int) int64 {
		if i == n {
			return 0
		}
		cell := &memo[i][k]
		if m.ignoresK {
			cell = &memo[i][0]
		}
		if *cell == nil {
			var best int64
			for x := 1; x <= min(2*k, n-i); x++ {
				next := max(k, x)
				if m.kShrinks {
					next = x
				}
				best = max(best, left[i]-gets(i+x, next))
			}
			*cell = &best
		}
		return **cell
	}
	first := gets(0, 1)
	return first - (left[0] - first)
}
