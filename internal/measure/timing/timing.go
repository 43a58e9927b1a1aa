// Package timing is the loop that benchmarks and profiles time. It only calls the solver and
// compares the result: validation, copying and deadlines would swamp a solver of 3 ns.
package timing

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"example.com/solvebench/impl"
)

// Call is one solver on one input, and the result that it must give every time.
type Call struct {
	Solver  impl.Solver
	Input   impl.Input
	Options impl.Options
	Want    impl.Result
}

// Repeat makes the call n times.
func (c Call) Repeat(ctx context.Context, n int) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s panicked while timed: %v", c.Solver.Name, cause)
		}
	}()
	solve, in, options, want := c.Solver.Solve, c.Input, c.Options, c.Want
	for range n {
		if got, err := solve(ctx, in, options); err != nil {
			return err
		} else if got != want {
			return fmt.Errorf("%s changed its result while timed: %+v, then %+v", c.Solver.Name, want, got)
		}
	}
	return ctx.Err()
}

// Batch is the totals of n calls.
type Batch struct {
	N             int
	Elapsed       time.Duration
	Bytes, Allocs uint64
}

// Measure times n calls from a collected heap, so that no solver pays for another's garbage.
func (c Call) Measure(ctx context.Context, n int) (Batch, error) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := time.Now()
	err := c.repeatInSlices(ctx, n)
	elapsed := time.Since(start)
	runtime.ReadMemStats(&after)
	return Batch{n, elapsed, after.TotalAlloc - before.TotalAlloc, after.Mallocs - before.Mallocs}, err
}

// repeatInSlices notices cancellation even where calls are too short to look for it themselves.
func (c Call) repeatInSlices(ctx context.Context, n int) error {
	const slice = 1000
	for ; n > 0; n -= slice {
		if err := c.Repeat(ctx, min(n, slice)); err != nil {
			return err
		}
	}
	return nil
}

// Calibrate returns how many calls take about target, given the time of a first one.
func (c Call) Calibrate(ctx context.Context, first, target time.Duration) (int, error) {
	const most = 1e12
	batch, enough := Batch{N: 1, Elapsed: first}, min(target/10, 20*time.Millisecond)
	for batch.Elapsed < enough {
		var err error
		if batch, err = c.Measure(ctx, 5*batch.N); err != nil {
			return 0, err
		}
	}
	return int(min(max(1, float64(batch.N)*float64(target)/float64(max(batch.Elapsed, 1))), most)), nil
}
