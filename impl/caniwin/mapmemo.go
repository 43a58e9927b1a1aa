package caniwin

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit/meter"
)

func mapMemo() impl.Solver {
	return impl.Solver{
		Name: "map-memo", File: "mapmemo.go",
		Idea: "The order of past picks does not matter, so remember each set in a hash map.",
		Time: "n*2^n", States: "2^n", Space: "2^n",
		Cost: costWith(outOfRange, func(m, total int64) (impl.Cost, error) {
			if m > maskBits {
				return impl.Cost{}, errMaskTooWide
			}
			return mapCost(m, setsBelow(m, total)), nil
		}),
		Solve: solveWith(outOfRange, searchMapMemo),
	}
}

func searchMapMemo(m, total int, count *meter.Meter) bool {
	// The set fixes what is left of the total, so it is the whole key.
	memo := map[uint64]bool{}
	var wins func(used uint64, left int) bool
	wins = func(used uint64, left int) bool {
		if won, known := memo[used]; known {
			return won
		}
		count.Tick()
		won := false
		for x, bit := 1, uint64(1); x <= m && !won; x, bit = x+1, bit<<1 {
			won = used&bit == 0 && (x >= left || !wins(used|bit, left-x))
		}
		memo[used] = won
		return won
	}
	return wins(0, total)
}
