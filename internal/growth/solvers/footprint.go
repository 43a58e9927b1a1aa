package solvers

import (
	"context"
	"math"
	"runtime"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit/meter"
	"example.com/solvebench/internal/problem/oracle"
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
	footprint, _, err := trace(ctx, solver, in)
	if err != nil {
		return Footprint{}, err
	}
	return withHeap(ctx, solver, in, footprint)
}

// trace makes one call, and returns its footprint without the heap. Other work may run meanwhile.
func trace(ctx context.Context, solver impl.Solver, in impl.Input) (Footprint, impl.Result, error) {
	stack, result, err := gaugeStack(ctx, solver, in)
	return Footprint{States: result.States, Bytes: stack.bytes(), Depth: max(stack.deepest, 1)}, result, err
}

// countStates makes one plain call, from a clean slate, and returns the states that it counted.
func countStates(ctx context.Context, solver impl.Solver, in impl.Input) (int64, error) {
	forget(solver)
	result, err := oracle.Call(ctx, solver, in, impl.Options{})
	return result.States, err
}

// withHeap adds the peak of the heap to a footprint from [trace]. It tries again when the heap after
// the call differs enough from the heap before it to blur the result, as when a thread starts or a
// sync.Pool lets go. The quietest attempt counts.
func withHeap(ctx context.Context, solver impl.Solver, in impl.Input, footprint Footprint) (Footprint, error) {
	const attempts, unnoticed = 4, 256
	// On a crowded machine, a collection on several threads spins while it waits for one of them.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var best, leastDrift int64 = 0, math.MaxInt64
	for attempt := 0; attempt < attempts && leastDrift > max(best/50, unnoticed); attempt++ {
		peak, drift, err := weighCall(ctx, solver, in, footprint.States)
		if err != nil {
			return Footprint{}, err
		}
		if drift < leastDrift {
			best, leastDrift = peak, drift
		}
	}
	footprint.Bytes += best
	return footprint, nil
}

// weighCall returns the peak of the live heap in one call, and by how much the heap differs after it.
func weighCall(ctx context.Context, solver impl.Solver, in impl.Input, states int64) (peak, drift int64, err error) {
	defer runtime.KeepAlive(in)
	gauge := heapGauge{states: states}
	probed := meter.WithProbe(ctx, gauge.probe)
	forget(solver)
	before := collect()
	_, err = oracle.Call(probed, solver, in, impl.Options{})
	forget(solver)
	after := collect()
	if gauge.peak == 0 { // a solver without a meter: all that it allocated may have been in use
		gauge.peak = before.live + after.allocated - before.allocated
	}
	return max(gauge.peak-before.live, 0), max(after.live-before.live, before.live-after.live), err
}

// forget clears what a solver remembers from earlier calls.
func forget(solver impl.Solver) {
	if solver.Reset != nil {
		solver.Reset()
	}
}

// heapGauge weighs the live heap at each third of the states. Memos only grow and tables are made
// at the start, so the last state nearly always finds the peak.
type heapGauge struct {
	states, thirds, peak int64
}

func (g *heapGauge) probe(states int64) (next int64) {
	due := func() int64 { return g.states - (2-g.thirds)*(g.states/3) }
	if states >= due() {
		if readHeap().live > g.peak { // otherwise a collection could find no more than the last did
			g.peak = max(g.peak, collect().live)
		}
		g.thirds++
	}
	return min(due(), states+pollEvery)
}

// heap is the bytes in use, with any garbage that has not been collected, and all that was ever allocated.
type heap struct{ live, allocated int64 }

func collect() heap {
	runtime.GC()
	return readHeap()
}

func readHeap() heap {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return heap{live: int64(stats.HeapAlloc), allocated: int64(stats.TotalAlloc)}
}
