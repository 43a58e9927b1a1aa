package stonegame3

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

func rolling() impl.Solver {
	return impl.Solver{
		Name: "rolling", File: "rolling.go",
		Idea: "Work from the back; a position reads only the next three, so keep just those.",
		Step: "A few variables in place of a memo",
		Time: "n", States: "n", Space: "1",
		Cost:  func(row impl.Input) (impl.Cost, error) { return impl.Cost{Steps: 2 * float64(len(row))}, nil },
		Solve: gamekit.RowValue(rollingValue),
	}
}

func rollingValue(row []int64, count *meter.Meter) int64 {
	// These are the most that the mover gets from the next three positions. Past the end that is 0,
	// so a move that would run over the end counts as taking all that is left.
	var left, next1, next2, next3 int64
	for i := len(row) - 1; i >= 0; i-- {
		left += row[i]
		next1, next2, next3 = left-min(next1, next2, next3), next1, next2
	}
	count.Add(len(row))
	return next1 - (left - next1)
}
