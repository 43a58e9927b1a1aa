package caniwin_test

import (
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/caniwin"
	"example.com/solvebench/internal/growth/solvers"
)

// Up to M = 21 the block is on the stack, where a count of allocations does not see it.
func TestTheMeasuredMemoryOfBitSweepIncludesItsBlock(t *testing.T) {
	solver, err := caniwin.Game().FindSolver("bit-sweep")
	if err != nil {
		t.Fatal(err)
	}
	for _, in := range []impl.Input{{18, 129}, {20, 158}, {21, 174}, {22, 190}} {
		used, err := solvers.Measure(t.Context(), solver, in)
		cost, _ := solver.Cost(in)
		if block := int64(1) << (in[0] - 2) / 8; err != nil || used.Bytes < block || float64(used.Bytes) > 1.1*cost.Bytes {
			t.Errorf("%v: %d bytes are measured, error %v; want from %d to about %.0f", in, used.Bytes, err, block, cost.Bytes)
		}
	}
}
