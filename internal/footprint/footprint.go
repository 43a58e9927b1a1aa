// Package footprint measures what one call of a solver needs: its states, its peak memory in use
// and its depth of recursion.
package footprint

import (
	"context"
	"runtime"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/meter"
	"example.com/solvebench/internal/oracle"
)

// Footprint is what one call on one thread needed.
type Footprint struct {
	States int64 // 0 if the solver does not count them
	Bytes  int64 // the peak of the live heap, without the input, plus the recursion's stack
	Depth  int64 // the most calls of one function under way at once: 1 without recursion
}

// pollEvery states, a probe that has nothing to measure still lets the meter see a cancellation.
const pollEvery = 1 << 12

// Measure runs a solver on an input that it accepts, which takes about as long as three plain
// calls. The heap is the whole process's, so nothing else may allocate meanwhile.
func Measure(ctx context.Context, solver impl.Solver, in impl.Input) (Footprint, error) {
	var stack stackGauge
	states, err := States(meter.WithProbe(ctx, stack.probe), solver, in)
	if err != nil {
		return Footprint{}, err
	}
	heap, err := peakHeap(ctx, solver, in, states)
	return Footprint{States: states, Bytes: heap + stack.bytes(), Depth: max(stack.deepest, 1)}, err
}

// States makes one plain call, from a clean slate, and returns the states that it counted.
func States(ctx context.Context, solver impl.Solver, in impl.Input) (int64, error) {
	if solver.Reset != nil {
		solver.Reset()
	}
	result, err := oracle.Call(ctx, solver, in, impl.Options{})
	return result.States, err
}

// peakHeap tries again when the heap after the call differs enough from the heap before it to
// blur the result, as it does when the runtime starts a thread.
func peakHeap(ctx context.Context, solver impl.Solver, in impl.Input, states int64) (peak int64, err error) {
	const attempts = 3
	defer runtime.KeepAlive(in)
	for range attempts {
		gauge := heapGauge{states: states}
		probed := meter.WithProbe(ctx, gauge.probe)
		if solver.Reset != nil {
			solver.Reset()
		}
		runtime.GC() // a sync.Pool lets go only at the second collection
		before := collect()
		if _, err := oracle.Call(probed, solver, in, impl.Options{}); err != nil {
			return 0, err
		}
		after := collect()
		if gauge.peak == 0 { // a solver without a meter: all that it allocated may have been in use
			gauge.peak = before.live + after.allocated - before.allocated
		}
		peak = max(gauge.peak-before.live, 0)
		if drift := after.live - before.live; 50*max(drift, -drift) <= peak {
			break
		}
	}
	return peak, nil
}

// heapGauge weighs the live heap at each third of the states. Memos only grow and tables are made
// at the start, so the last state nearly always finds the peak.
type heapGauge struct {
	states, thirds, peak int64
}

func (g *heapGauge) probe(states int64) (next int64) {
	due := func() int64 { return g.states - (2-g.thirds)*(g.states/3) }
	if states >= due() {
		g.peak = max(g.peak, collect().live)
		g.thirds++
	}
	return min(due(), states+pollEvery)
}

type heap struct{ live, allocated int64 }

func collect() heap {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return heap{live: int64(stats.HeapAlloc), allocated: int64(stats.TotalAlloc)}
}
