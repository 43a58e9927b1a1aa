package caniwin

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit/meter"
)

func bitmask() impl.Solver {
	return impl.Solver{
		Name: "bitmask", File: "bitmask.go",
		Idea: "Keep the used numbers in one word. The tree is the same, so the states are too.",
		Step: "Bits in place of an array",
		Time: "n*n!", States: "n!", Space: "n",
		Cost: costWith(outOfRange, func(m, total int64) (impl.Cost, error) {
			if m > maskBits {
				return impl.Cost{}, errMaskTooWide
			}
			return treeCost(m, total), nil
		}),
		Solve: solveWith(outOfRange, searchBitmask),
	}
}

func searchBitmask(m, total int, count *meter.Meter) bool {
	var wins func(used uint64, left int) bool
	wins = func(used uint64, left int) bool {
		count.Tick()
		for x, bit := 1, uint64(1); x <= m; x, bit = x+1, bit<<1 {
			if used&bit == 0 && (x >= left || !wins(used|bit, left-x)) {
				return true
			}
		}
		return false
	}
	return wins(0, total)
}
