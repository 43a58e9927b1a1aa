package predictwinner

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

func TestTunedSolversAgreeWithDP1D(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	limits := checks().Random
	limits.MaxSize = 1500
	for range 1000 {
		row := checks().Generate(r, limits)
		want, _ := dp1D().Solve(t.Context(), row, impl.Options{})
		if got, err := dpSIMD(simd.DefaultTuning()).Solve(t.Context(), row, impl.Options{}); err != nil || got != want {
			t.Fatalf("dp-simd on %v: got %+v, %v, want %+v", row, got, err, want)
		}
		if got, err := fusion(simd.DefaultTuning()).Solve(t.Context(), row, impl.Options{}); err != nil || got.Value != want.Value {
			t.Fatalf("fusion on %v: got %+v, %v, want %+v", row, got, err, want)
		}
	}
}

// Every variant gets every short row, on one thread and on several, and the boundaries.
func TestEveryVariantAgreesWithAPlainMethod(t *testing.T) {
	rows := slices.Collect(gamekit.EnumerateRows(impl.Limits{MinSize: 1, MaxSize: 8, MinValue: -1, MaxValue: 1}))
	for _, solver := range ladder() {
		if solver.Boundaries == nil {
			continue
		}
		for i, row := range slices.AppendSeq(slices.Clip(rows), solver.Boundaries) {
			want := impl.Result{Value: plainFusionValue(row), States: int64(len(row))}
			if solver.Name == "dp-simd" {
				want.States = int64(intervals(row))
			}
			for _, variant := range append(slices.Clip(solver.Variants), solver) {
				if cost, _ := variant.Cost(row); cost.Steps > 3e7 {
					continue
				}
				if got, err := variant.Solve(t.Context(), row, impl.Options{Threads: 1 + i%3}); err != nil || got != want {
					t.Fatalf("%s (%s) on %s: got %+v, %v, want %+v", solver.Name, variant.Name, gamekit.ShowRow(row), got, err, want)
				}
			}
		}
	}
}

func TestRowsWithNoPeakAreNotCopied(t *testing.T) {
	for _, id := range []string{"valley-n1001", "ascending-n1000", "equal-n1000"} {
		row, _ := Game().Workloads.Input(id)
		if lead, rest := takeLargerEnds(row); len(rest) > 0 || lead != plainFusionValue(row) {
			t.Errorf("%s: %d numbers are left, with a lead of %d", id, len(rest), lead)
		}
	}
}

func fuseInChunks(row []int64, length int) int64 {
	value, _, _ := meter.Run(context.Background(), func(count *meter.Meter) int64 {
		lead, _ := takeLargerEnds(fuseRow(row, length, 1, count))
		return lead
	})
	return value
}

// Short chunks and few values bring on every pattern of records and ties.
func TestSkippingChunksKeepsTheValue(t *testing.T) {
	check := func(row impl.Input) {
		want, _ := dp1D().Solve(t.Context(), row, impl.Options{})
		for _, length := range []int{2, 4, 6} {
			if got := fuseInChunks(row, length); got != want.Value {
				t.Fatalf("%v in chunks of %d: got %d, want %d", row, length, got, want.Value)
			}
		}
	}
	for row := range gamekit.EnumerateRows(impl.Limits{MinSize: 1, MaxSize: 10, MinValue: -1, MaxValue: 1}) {
		check(row)
	}
	r := rand.New(rand.NewPCG(3, 4))
	for range 30_000 {
		row := make(impl.Input, 1+r.IntN(60))
		spread, bowl, turn := 2+r.Int64N(12), r.Int64N(3), r.IntN(len(row))
		for i := range row {
			row[i] = r.Int64N(spread) + bowl*int64(max(i-turn, turn-i))/2
		}
		check(row)
	}
}

func TestFusionOnBigRows(t *testing.T) {
	for _, test := range []struct {
		id       string
		mostKept int
	}{
		{"random-n1000001", 30}, {"zigzag-n1000001", 2}, {"equal-n1000000", 2},
		{"valley-n1000001", 1953}, {"ascending-n1000000", 1953},
	} {
		row, _ := Game().Workloads.Input(test.id)
		want := impl.Result{Value: plainFusionValue(row), States: int64(len(row))}
		for threads := range 5 {
			if got, err := fusion(simd.DefaultTuning()).Solve(t.Context(), row, impl.Options{Threads: threads}); err != nil || got != want {
				t.Errorf("%s, %d threads: got %+v, %v, want %+v", test.id, threads, got, err, want)
			}
		}
		length, _ := chunking(len(row), 1, false)
		if kept := keepSurvivors(surveyChunks(row, length, 1)); kept > test.mostKept {
			t.Errorf("%s: %d chunks are fused number by number, want at most %d", test.id, kept, test.mostKept)
		}
	}
}

func TestTunedSolversStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, solver := range []impl.Solver{dpSIMD(simd.DefaultTuning()), fusion(simd.DefaultTuning())} {
		if _, err := solver.Solve(ctx, make(impl.Input, 600_000), impl.Options{Threads: 2}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got error %v", solver.Name, err)
		}
	}
}
