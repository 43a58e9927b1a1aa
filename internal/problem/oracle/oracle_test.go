package oracle

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
)

// ladder has a solver named s0, s1, … for each value, each cheaper than the one before.
func ladder(values ...int64) *Oracle {
	game := impl.Game{Scored: true, Rules: impl.Rules{
		Moves: func(impl.Input, impl.Position) []impl.Move { return nil },
		Work:  func(impl.Input) float64 { return math.Inf(1) },
	}}
	for i, value := range values {
		game.Solvers = append(game.Solvers, impl.Solver{
			Name: fmt.Sprint("s", i),
			Cost: func(impl.Input) (impl.Cost, error) { return impl.Cost{Steps: float64(100 - i)}, nil },
			Solve: func(context.Context, impl.Input, impl.Options) (impl.Result, error) {
				return impl.Result{Value: value}, nil
			},
		})
	}
	return &Oracle{Game: game, PeerBudget: budget.Of(time.Second)}
}

func TestAThirdOpinionDecidesWhoIsBlamed(t *testing.T) {
	for _, c := range []struct {
		values     []int64
		references int
		claimant   int
		blamed     string
		unbacked   bool
	}{
		{values: []int64{1, 1, 2}, claimant: 2, blamed: "s2"},
		{values: []int64{1, 1, 2}, claimant: 1, blamed: "s2"},
		{values: []int64{2, 1, 1}, claimant: 0, blamed: "s0"}, // the simplest can be outvoted
		{values: []int64{2, 1, 1}, references: 1, claimant: 2, blamed: "s0"},
		{values: []int64{1, 1, 2, 2}, claimant: 0, blamed: "s3"}, // two that share a fault do not outvote two simpler ones
		{values: []int64{1, 1, 2, 2}, references: 1, claimant: 3, blamed: "s3"},
		{values: []int64{1, 2}, claimant: 0, blamed: "s1", unbacked: true},
		{values: []int64{1, 2}, claimant: 1, blamed: "s1", unbacked: true},
	} {
		o := ladder(c.values...)
		o.Game.Checks.References, o.Game.Solvers = o.Game.Solvers[:c.references], o.Game.Solvers[c.references:]
		verdict, err := o.Judge(t.Context(), impl.Input{1}, Evidence{impl.Result{Value: c.values[c.claimant]}, fmt.Sprint("s", c.claimant)})
		if err != nil || verdict.Wrong == nil || verdict.Wrong.By != c.blamed || verdict.Unbacked != c.unbacked {
			t.Errorf("%+v: got %+v against %+v, %v", c, verdict, verdict.Wrong, err)
		}
	}
}

func TestARecordedResultNeedsNoSolver(t *testing.T) {
	o, seven := ladder(), int64(7)
	o.Game.Checks.Recorded = slices.Values([]impl.Case{{Input: impl.Input{1, 2}, Value: &seven, Source: "my notes"}})
	verdict, _ := o.Judge(t.Context(), impl.Input{1, 2}, Evidence{By: "mine"})
	if verdict.Wrong == nil || verdict.Truth != (Evidence{impl.Result{Value: 7}, "my notes"}) || o.Covers("mine", impl.Input{1, 3}) {
		t.Errorf("got %+v", verdict)
	}
}

func TestAWitnessIsAskedAboutAnInputOnlyOnceWithMemory(t *testing.T) {
	o, calls, ctx := ladder(7), 0, WithMemory(t.Context())
	o.Game.Solvers[0].Solve = func(_ context.Context, in impl.Input, _ impl.Options) (impl.Result, error) {
		calls++
		return impl.Result{Value: in[0]}, nil
	}
	for _, n := range []int64{1, 2, 1, 2} {
		if verdict, _ := o.Judge(ctx, impl.Input{n}, Evidence{impl.Result{Value: n}, "mine"}); verdict.Truth.Value != n {
			t.Errorf("on %d, got %+v", n, verdict)
		}
	}
	if calls != 2 {
		t.Errorf("the witness was asked %d times about 2 inputs", calls)
	}
}

func TestTheLateResultOfAHungCallIsNotTakenForTheNextOne(t *testing.T) {
	var caller Caller
	defer caller.Close()
	release := make(chan struct{})
	echo := impl.Solver{Solve: func(_ context.Context, in impl.Input, _ impl.Options) (impl.Result, error) {
		<-release
		return impl.Result{Value: in[0]}, nil
	}}
	if _, err := caller.CallWithin(t.Context(), time.Millisecond, echo, impl.Input{1}, impl.Options{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want a hang", err)
	}
	close(release)
	if result, err := caller.CallWithin(t.Context(), time.Hour, echo, impl.Input{2}, impl.Options{}); err != nil || result.Value != 2 {
		t.Errorf("got %+v, %v; want the value 2", result, err)
	}
}
