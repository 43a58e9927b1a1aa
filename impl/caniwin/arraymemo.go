package caniwin

import (
	"fmt"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit/meter"
)

func arrayMemo() impl.Solver {
	return impl.Solver{
		Name: "array-memo", File: "arraymemo.go",
		Idea: "A set is a small number, so index an array with it in place of hashing.",
		Step: "An array in place of a hash map",
		Time: "n*2^n", States: "2^n", Space: "2^n",
		Cost: costWith(outOfRange, func(m, total int64) (impl.Cost, error) {
			const largestM = 40
			if m > largestM {
				return impl.Cost{}, fmt.Errorf("takes M up to %d, as its table has 2^M bytes", largestM)
			}
			return arrayCost(m, setsBelow(m, total)), nil
		}),
		Solve: solveWith(outOfRange, searchArrayMemo),
	}
}

type outcome uint8

const (
	unknown outcome = iota
	win
	loss
)

func searchArrayMemo(m, total int, count *meter.Meter) bool {
	memo := make([]outcome, 1<<m)
	var wins func(used uint64, left int) bool
	wins = func(used uint64, left int) bool {
		if memo[used] != unknown {
			return memo[used] == win
		}
		count.Tick()
		for x, bit := 1, uint64(1); x <= m; x, bit = x+1, bit<<1 {
			if used&bit == 0 && (x >= left || !wins(used|bit, left-x)) {
				memo[used] = win
				return true
			}
		}
		memo[used] = loss
		return false
	}
	return wins(0, total)
}
