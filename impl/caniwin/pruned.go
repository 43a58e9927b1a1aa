package caniwin

import (
	"math"
	"math/bits"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit/meter"
)

func prunedBitmask() impl.Solver {
	return impl.Solver{
		Name: "pruned-bitmask", File: "pruned.go",
		Idea: "Use the known shortcuts, take a win at once, and never hand the opponent one.",
		Step: "Pruning",
		Time: "n*2^n", States: "2^n", Space: "2^n",
		Cost:  costWith(knownShortcuts, prunedCost),
		Solve: solveWith(knownShortcuts, searchPruned),
	}
}

// searchPruned needs total > M. It only enters positions that the mover cannot win at once,
// so making a move that leaves another such position is all there is to decide.
func searchPruned(m, total int, count *meter.Meter) bool {
	memo := newSetMemo(m, total)
	var wins func(free uint64, left int) bool
	wins = func(free uint64, left int) bool {
		count.Tick()
		for untried := free; untried != 0; untried &= untried - 1 {
			x := bits.TrailingZeros64(untried) + 1
			rest := free &^ (untried & -untried)
			if largest := bits.Len64(rest); x+largest >= left {
				break // the opponent would finish, as after any larger pick
			}
			reply := memo.get(rest)
			if reply == loss || reply == unknown && !wins(rest, left-x) {
				memo.set(free, win)
				return true
			}
		}
		memo.set(free, loss)
		return false
	}
	return wins(math.MaxUint64>>(maskBits-m), total)
}
