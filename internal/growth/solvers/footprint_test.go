package solvers

import (
	"context"
	"errors"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

func TestMeasure(t *testing.T) {
	const noise = 16 << 10
	for _, c := range []struct {
		game, solver, id           string
		states, depth, least, most int64
	}{
		{"predict-the-winner", "naive", "random-n16", 1<<16 - 1, 16, 16 * 32, noise},
		{"predict-the-winner", "array-memo", "random-n500", 125_250, 500, 9 * 500 * 500, 10 * 500 * 500},
		{"predict-the-winner", "dp-1d", "random-n4096", 4096 * 4097 / 2, 1, 8*4096 - noise, 8*4096 + noise},
		{"can-i-win", "bitmask", "m10-t55", 8_821, 10, 10 * 32, noise},
		{"nim", "mod-four", "n1000", 1, 1, 0, noise},
	} {
		game, solver := find(c.game, c.solver)
		in, _ := game.Workloads.Input(c.id)
		got, err := Measure(t.Context(), solver, in)
		if err != nil || got.States != c.states || got.Depth != c.depth || got.Bytes < c.least || got.Bytes > c.most {
			t.Errorf("got %+v, %v, want %+v", got, err, c)
		}
	}
}

var garbage []byte

func TestGarbageIsNotInUse(t *testing.T) {
	solver := impl.Solver{Solve: gamekit.HeapWins(func(n int, count *meter.Meter) bool {
		for range n {
			garbage = make([]byte, 1<<20)
			count.Tick()
		}
		garbage = nil
		return true
	})}
	if got, _ := Measure(t.Context(), solver, impl.Input{30}); got.Bytes < 1<<19 || got.Bytes > 3<<19 {
		t.Errorf("got %d bytes, want about 1 MiB", got.Bytes)
	}
}

func TestDepthIsExactWhileTheStackMoves(t *testing.T) {
	for _, countsFirst := range []bool{true, false} {
		var descend func(n int, count *meter.Meter) bool
		descend = func(n int, count *meter.Meter) bool {
			if countsFirst {
				count.Tick()
			}
			won := n > 1 && !descend(n-1, count)
			if !countsFirst {
				count.Tick()
			}
			return won
		}
		got, _ := Measure(t.Context(), impl.Solver{Solve: gamekit.HeapWins(descend)}, impl.Input{100_000})
		if got.Depth != 100_000 || got.Bytes < 16*100_000 {
			t.Errorf("counting first %t: got %+v", countsFirst, got)
		}
	}
}

func TestLargeFramesCount(t *testing.T) {
	const frame = 16 << 10
	var descend func(n int, count *meter.Meter) bool
	descend = func(n int, count *meter.Meter) bool {
		var table [frame]bool
		count.Tick()
		table[n] = n > 1 && !descend(n-1, count)
		return table[n] != table[n/2]
	}
	for _, depth := range []int64{1, 3, 200} {
		got, _ := Measure(t.Context(), impl.Solver{Solve: gamekit.HeapWins(descend)}, impl.Input{depth})
		if got.Depth != depth || got.Bytes < depth*frame || got.Bytes > depth*frame*11/10+frame/2 {
			t.Errorf("%d frames of %d bytes: got %+v", depth, frame, got)
		}
	}
}

func TestTheMeasurementsOwnFramesDoNotCount(t *testing.T) {
	_, solver := find("nim", "dp")
	if stack, _, _ := gaugeStack(t.Context(), solver, impl.Input{100}); stack.bytes() != 0 {
		t.Errorf("got %d bytes", stack.bytes())
	}
}

func TestWorstInput(t *testing.T) {
	game, solver := find("can-i-win", "bitmask")
	sample, in, _ := worstInput(t.Context(), game, solver, 10)
	if states, _ := countStates(t.Context(), solver, in); states != 44_433 || sample.Kind != Worst {
		t.Errorf("got %+v with %d states", sample, states)
	}
	if sample, _, _ := worstInput(t.Context(), game, solver, 15); sample.Input != "m15-t91" || sample.Kind != Hard {
		t.Errorf("got %+v", sample)
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, solver := find("can-i-win", "naive")
	if _, err := Measure(ctx, solver, impl.Input{30, 350}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
