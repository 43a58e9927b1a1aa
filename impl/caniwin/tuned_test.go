package caniwin

import (
	"testing"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
)

func TestEveryVariantOfTheSweepsAgreesWithArrayMemo(t *testing.T) {
	var variants []impl.Solver
	for _, solver := range ladder() {
		for _, variant := range solver.Variants {
			variant.Name = solver.Name + ", " + variant.Name
			variants = append(variants, variant)
		}
		if len(solver.Variants) > 0 {
			variants = append(variants, solver)
		}
	}
	for in := range enumerate(impl.Limits{MinSize: 1, MaxSize: 15, MinValue: -1, MaxValue: 122}) {
		want, _ := arrayMemo().Solve(t.Context(), in, impl.Options{})
		for _, variant := range variants {
			got, err := variant.Solve(t.Context(), in, impl.Options{Threads: 1 + int(in[1]%3)})
			if err != nil || got.Answer != want.Answer {
				t.Fatalf("%s on %v: got %v, %v, want %v", variant.Name, in, got.Answer, err, want.Answer)
			}
		}
	}
}

// No total of LeetCode's is refused at any M. From M = 300 on, the first pick wins them all.
func TestEveryMIsTakenWithTotalsUpTo300(t *testing.T) {
	game := Game()
	for m := int64(1); m <= 300; m++ {
		for _, total := range []int64{240, 299, 300} {
			if _, err := budget.Default().Choose(game, impl.Input{m, total}); err != nil {
				t.Errorf("(%d, %d): %v", m, total, err)
			}
		}
	}
}

func TestTheMethodIsChosenByTheInput(t *testing.T) {
	for _, test := range []struct {
		in   impl.Input
		want string
	}{
		{impl.Input{20, 158}, "bit-sweep"}, {impl.Input{30, 300}, "bit-sweep"}, {impl.Input{40, 150}, "layer-sweep"},
		{impl.Input{50, 160}, "layer-sweep"}, {impl.Input{60, 200}, "layer-sweep"}, {impl.Input{1000, 1100}, "layer-sweep"},
	} {
		if solver, err := budget.Default().Choose(Game(), test.in); err != nil || solver.Name != test.want {
			t.Errorf("%v goes to %q, error %v; want %s", test.in, solver.Name, err, test.want)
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
	}{{impl.Input{34, 390}, 300 << 20}, {impl.Input{36, 500}, 1 << 30}, {impl.Input{38, 556}, 4 << 30}} {
		solver, err := budget.Budget{Time: time.Minute, Bytes: test.bytes}.Choose(Game(), test.in)
		if err != nil || solver.Name != "bit-sweep" {
			t.Errorf("%v goes to %q, error %v", test.in, solver.Name, err)
		}
	}
}
