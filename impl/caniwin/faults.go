package caniwin

import (
	"fmt"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

// faults are wrong on purpose, each in a way that people really get this game wrong.
func faults() []impl.Solver {
	return []impl.Solver{
		plant("hard-coded", "Searches small inputs, and lists the judge's large losing ones.", func(m, total int64) bool {
			if m < 18 {
				return total <= 0 || total <= sumUpTo(m) && search{m: m}.start(total)
			}
			return !slices.Contains([][2]int64{{18, 188}, {20, 152}, {20, 210}, {20, 300}}, [2]int64{m, total})
		}),
		plant("truncated-guard", "Computes 1+…+M as M/2·(M+1), which truncates for odd M.", func(m, total int64) bool {
			return total <= 0 || total <= m/2*(m+1) && search{m: m}.start(total)
		}),
		plant("no-guard", "Has no guard for a total out of reach, so having no move left loses.", func(m, total int64) bool {
			return total <= 0 || search{m: m}.start(total)
		}),
		plant("guard-off-by-one", "Takes a total of exactly 1+…+M to be out of reach.", func(m, total int64) bool {
			return total <= 0 || total < sumUpTo(m) && search{m: m}.start(total)
		}),
		plant("zero-total-lost", "Tests for a finished game only on entering a position.", func(m, total int64) bool {
			return total > 0 && total <= sumUpTo(m) && search{m: m}.start(total)
		}),
		plant("reuses-numbers", "Solves the variant in which numbers can be picked again.", func(m, total int64) bool {
			return total <= 0 || total <= sumUpTo(m) && total%(m+1) != 0
		}),
		plant("16-bit-key", "Keeps only 16 bits of the set in the memo's key.", func(m, total int64) bool {
			return total <= 0 || total <= sumUpTo(m) && search{m: m, keyBits: 16}.start(total)
		}),
		keptMemo(),
	}
}

func plant(name, idea string, wins func(m, total int64) bool) impl.Solver {
	fault := gamekit.WinFault(name, idea, func(in impl.Input) bool { return wins(in[0], in[1]) })
	fault.Cost = func(in impl.Input) (impl.Cost, error) {
		if in[0] > faultsLargestM {
			return impl.Cost{}, errFaultTooLarge
		}
		return arrayCost(in[0], setsBelow(in[0], in[1])), nil
	}
	return fault
}

const faultsLargestM = 20

var errFaultTooLarge = fmt.Errorf("takes M up to %d", faultsLargestM)

func keptMemo() impl.Solver {
	var memo []outcome
	fault := plant("kept-memo", "Keeps its memo, keyed on the set alone, between calls.", func(m, total int64) bool {
		if memo == nil {
			memo = make([]outcome, 1<<faultsLargestM)
		}
		return total <= 0 || total <= sumUpTo(m) && search{m: m, memo: memo}.start(total)
	})
	fault.Reset = func() { memo = nil }
	return fault
}

// search is a memoised search that is right, given a guard, unless memo or keyBits is set.
type search struct {
	m, keyBits int64
	memo       []outcome
}

func (s search) start(total int64) bool {
	if s.keyBits == 0 {
		s.keyBits = s.m
	}
	if s.memo == nil {
		s.memo = make([]outcome, 1<<s.m)
	}
	return s.wins(0, total)
}

func (s *search) wins(used, left int64) bool {
	known := &s.memo[used&(1<<s.keyBits-1)]
	if *known != unknown {
		return *known == win
	}
	for x, bit := int64(1), int64(1); x <= s.m; x, bit = x+1, bit<<1 {
		if used&bit == 0 && (x >= left || !s.wins(used|bit, left-x)) {
			*known = win
			return true
		}
	}
	*known = loss
	return false
}
