package caniwin

import (
	"testing"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
)

func TestBitSweepAgreesWithArrayMemo(t *testing.T) {
	for in := range enumerate(impl.Limits{MinSize: 1, MaxSize: 16, MinValue: -1, MaxValue: 138}) {
		got, err := bitSweep().Solve(t.Context(), in, impl.Options{})
		want, _ := arrayMemo().Solve(t.Context(), in, impl.Options{})
		if err != nil || got.Answer != want.Answer {
			t.Fatalf("%v: got %v, %v, want %v", in, got.Answer, err, want.Answer)
		}
	}
}

func TestEasyInputsStayCheap(t *testing.T) {
	for _, in := range []impl.Input{{20, 11}, {60, 5}, {60, 70}, {40, 50}, {1000, 1_000_000_000}} {
		solver, err := budget.Default().Choose(Game(), in)
		if err != nil {
			t.Fatal(err)
		}
		if result, err := solver.Solve(t.Context(), in, impl.Options{}); err != nil || result.States > 100 {
			t.Errorf("%v: %s takes %d states, error %v", in, solver.Name, result.States, err)
		}
	}
}

func TestBitSweepTakesLargeInputs(t *testing.T) {
	for _, test := range []struct {
		in    impl.Input
		bytes uint64
	}{{impl.Input{34, 390}, 600 << 20}, {impl.Input{36, 500}, 2 << 30}, {impl.Input{37, 528}, 4 << 30}} {
		solver, err := budget.Budget{Time: time.Minute, Bytes: test.bytes}.Choose(Game(), test.in)
		if err != nil || solver.Name != "bit-sweep" {
			t.Errorf("%v goes to %q, error %v", test.in, solver.Name, err)
		}
	}
}
