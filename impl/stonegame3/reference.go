package stonegame3

import (
	"context"

	"example.com/solvebench/impl"
)

// plainTable is the second method for rows that are too long for a recursion. It keeps the mover's
// lead at every position, where rolling keeps three scores.
func plainTable() impl.Solver {
	return impl.Solver{
		Name: "plain-table",
		Cost: func(row impl.Input) (impl.Cost, error) {
			return impl.Cost{Steps: 8 * float64(len(row)), Bytes: 8 * float64(len(row))}, nil
		},
		Solve: func(_ context.Context, row impl.Input, _ impl.Options) (impl.Result, error) {
			lead := make([]int64, len(row)+1)
			for i := len(row) - 1; i >= 0; i-- {
				taken := row[i]
				best := taken - lead[i+1]
				for j := i + 1; j < min(i+3, len(row)); j++ {
					taken += row[j]
					best = max(best, taken-lead[j+1])
				}
				lead[i] = best
			}
			return impl.Result{Value: lead[0]}, nil
		},
	}
}
