package kit

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

func TestAdaptersGiveTheAnswerAndTheStates(t *testing.T) {
	first := func(in impl.Input, count *Meter) int64 { count.Tick(); count.Add(2); return in[0] }
	negative := func(in impl.Input, count *Meter) bool { return first(in, count) < 0 }
	for want, solve := range map[impl.Result]SolveFunc{
		{Answer: "-7", States: 3}: Number(first), {Answer: "true", States: 3}: YesNo(negative), {Value: -7, States: 3}: Lead(first),
	} {
		if got, err := solve(t.Context(), impl.Input{-7}, impl.Options{}); err != nil || got != want {
			t.Errorf("got %+v, %v, want %+v", got, err, want)
		}
	}
}

func TestCountingStopsAnEndlessSolver(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	endless := Number(func(_ impl.Input, count *Meter) int64 {
		for {
			count.Tick()
		}
	})
	if _, err := endless(ctx, nil, impl.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestRandomRowKeepsToItsLimits(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, values := range [][2]int64{{0, 0}, {5, 6}, {-9, -3}, {-1, 400}, {math.MinInt64, math.MaxInt64},
		{math.MinInt64, math.MinInt64 + 1}, {math.MaxInt64, math.MaxInt64}} {
		for range 100 {
			row := RandomRow(r, impl.Limits{MinSize: 2, MaxSize: 9, MinValue: values[0], MaxValue: values[1]})
			if len(row) < 2 || len(row) > 9 || slices.Min(row) < values[0] || slices.Max(row) > values[1] {
				t.Fatalf("drew %v from %v", row, values)
			}
		}
	}
}

// Stored results refer to inputs by name, so a name must never change its meaning.
func TestGeneratedWorkloadsNeverChange(t *testing.T) {
	game, _ := gamekit.Complete(impl.Game{Params: []string{"nums"}, Row: true,
		Checks: impl.Checks{Generate: RandomRow, Random: impl.Limits{MaxSize: 500, MaxValue: 400}}})
	if got, err := game.Workloads.Input("random-n6"); err != nil || !slices.Equal(got, impl.Input{227, 29, 373, 345, 357, 366}) {
		t.Errorf("got %v, %v", got, err)
	}
	if want := []string{"random-n10", "random-n20", "random-n100", "random-n500"}; !slices.Equal(game.Workloads.Default, want) {
		t.Errorf("the defaults are %q", game.Workloads.Default)
	}
}
