package caniwin

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit/meter"
)

func naive() impl.Solver {
	return impl.Solver{
		Name: "naive", File: "naive.go",
		Idea: "Try every order of picks; you win if some pick leaves the opponent losing.",
		Time: "n*n!", States: "n!", Space: "n",
		Cost:  costWith(outOfRange, func(m, total int64) (impl.Cost, error) { return treeCost(m, total), nil }),
		Solve: solveWith(outOfRange, searchNaive),
	}
}

func searchNaive(m, total int, count *meter.Meter) bool {
	used := make([]bool, m+1)
	var wins func(left int) bool
	wins = func(left int) bool {
		count.Tick()
		for x := 1; x <= m; x++ {
			if used[x] {
				continue
			}
			used[x] = true
			won := x >= left || !wins(left-x)
			used[x] = false
			if won {
				return true
			}
		}
		return false
	}
	return wins(total)
}
