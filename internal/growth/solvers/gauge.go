package solvers

import (
	"context"
	"slices"
	"sync/atomic"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/growth"
	"example.com/solvebench/internal/problem/budget"
)

// Gauge measures one solver on its game's named inputs, and makes no measurement twice. It keeps
// apart the counting, which the gauges of different solvers may do side by side, from the weighing
// of the heap, beside which nothing else may run.
type Gauge struct {
	game    impl.Game
	solver  impl.Solver
	traced  map[string]Footprint // without the heap
	weighed map[string]Footprint
}

// NewGauge returns a gauge that has measured nothing yet.
func NewGauge(game impl.Game, solver impl.Solver) *Gauge {
	return &Gauge{game, solver, map[string]Footprint{}, map[string]Footprint{}}
}

// Tracing returns the solver for a caller that is about to run it on the named input anyway. Its
// first call also counts for the gauge.
func (g *Gauge) Tracing(id string) impl.Solver {
	var called atomic.Bool
	tracing := g.solver
	tracing.Solve = func(ctx context.Context, in impl.Input, options impl.Options) (impl.Result, error) {
		if called.Swap(true) {
			return g.solver.Solve(ctx, in, options)
		}
		footprint, result, err := trace(ctx, g.solver, in)
		if err == nil && ctx.Err() == nil { // the caller may have stopped waiting for it
			g.traced[id] = footprint
		}
		return result, err
	}
	return tracing
}

// trace returns the footprint of an input without the heap.
func (g *Gauge) trace(ctx context.Context, id string, in impl.Input) (Footprint, error) {
	footprint, known := g.traced[id]
	if known {
		return footprint, nil
	}
	footprint, _, err := trace(ctx, g.solver, in)
	if err == nil {
		g.traced[id] = footprint
	}
	return footprint, err
}

// Footprint is [Measure] for a named input.
func (g *Gauge) Footprint(ctx context.Context, id string) (Footprint, error) {
	footprint, known := g.weighed[id]
	if known || ctx.Err() != nil {
		return footprint, ctx.Err()
	}
	in, err := g.game.Workloads.Input(id)
	if err == nil {
		footprint, err = g.trace(ctx, id, in)
	}
	if err == nil {
		footprint, err = withHeap(ctx, g.solver, in, footprint)
	}
	if err == nil {
		g.weighed[id] = footprint
	}
	return footprint, err
}

// Count returns the states and the depth on the inputs that [Run] would choose.
func (g *Gauge) Count(ctx context.Context, limits budget.Budget) ([]Sample, error) {
	samples := []Sample{}
	for _, size := range sizesFor(g.game, g.solver, limits) {
		sample, in, err := worstInput(ctx, g.game, g.solver, size)
		if err != nil {
			return nil, err
		}
		footprint, err := g.trace(ctx, sample.Input, in)
		if err != nil {
			return nil, err
		}
		sample.States, sample.Depth = footprint.States, footprint.Depth
		samples = append(samples, sample)
	}
	return samples, nil
}

// Verdicts returns what [Run] would say of the declared bounds, from the samples of [Gauge.Count].
// It weighs them from the largest down, as far as the verdict on memory reads their bytes.
func (g *Gauge) Verdicts(ctx context.Context, samples []Sample) (states, memory growth.Verdict, err error) {
	bounds, err := boundsOf(g.solver)
	if err != nil {
		return "", "", err
	}
	for i, sample := range slices.Backward(samples) {
		footprint, err := g.Footprint(ctx, sample.Input)
		if err != nil {
			return "", "", err
		}
		if samples[i].Bytes = footprint.Bytes; footprint.Bytes < heapNoise {
			break
		}
	}
	return checkStates(samples, bounds.states).Verdict, checkMemory(samples, bounds.space).Verdict, nil
}
