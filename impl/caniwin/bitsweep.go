package caniwin

import (
	"fmt"
	"math"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/sweep"
)

// A set is lost when no set with one more number is. Keep a bit for each set, solve the half in
// which the largest number is used, OR it into the other half, and solve that half likewise.
func bitSweep() impl.Solver {
	return impl.Solver{
		Name: "bit-sweep", File: "bitsweep.go",
		Idea: "Keep one bit for each set, and settle whole words of sets at once.",
		Time: "n*2^n", States: "2^n", Space: "2^n",
		Cost: costWith(knownShortcuts, func(m, _ int64) (impl.Cost, error) {
			if m > sweep.MaxM {
				return impl.Cost{}, fmt.Errorf("takes M up to %d, as its table has 2^M bits", sweep.MaxM)
			}
			sets := math.Exp2(float64(m))
			return impl.Cost{Steps: 2000 + sets/2, Bytes: 1024 + sets/8}, nil
		}),
		Solve: solveWith(knownShortcuts, sweep.Wins),
	}
}
