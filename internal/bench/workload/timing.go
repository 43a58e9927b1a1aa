package workload

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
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

// Repeat makes the call n times. A solver that remembers is reset before each, or every call after
// the first would time a look-up. The reset is timed too, so that no work can hide in it.
func (c Call) Repeat(ctx context.Context, n int) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s panicked while timed: %v", c.Solver.Name, cause)
		}
	}()
	solve, reset, in, options, want := c.Solver.Solve, c.Solver.Reset, c.Input, c.Options, c.Want
	for range n {
		if reset != nil {
			reset()
		}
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

// Plan is how to take a sample.
type Plan struct {
	Calls int
	bytes uint64 // that one call allocates
}

// Entrant is a call that takes turns with others. One that fails keeps no samples.
type Entrant struct {
	Call
	Plan    Plan
	Samples []Batch
	Err     error
}

// TakeTurns takes a sample of each entrant in each round, so that a drifting machine affects them alike.
// It passes over those that have no plan.
func TakeTurns(ctx context.Context, entrants []*Entrant, rounds int, progress func(round int)) {
	entrants = slices.Clone(entrants)
	for round := 0; round < rounds && ctx.Err() == nil; round++ {
		for _, e := range entrants {
			if e.Err != nil || e.Plan.Calls == 0 {
				continue
			}
			progress(round)
			sample, err := e.measure(ctx, e.Plan)
			if e.Samples, e.Err = append(e.Samples, sample), err; err != nil {
				e.Samples = nil
			}
		}
		slices.Reverse(entrants) // so that no solver always follows the same one
	}
}

// warmUpShare of a sample's calls is enough to fault the solver's heap in again.
const warmUpShare = 8

// measure takes a sample from the same start, whatever ran before. Memory that another solver left
// with the allocator would save this one its page faults, or have the runtime return it meanwhile.
func (c Call) measure(ctx context.Context, plan Plan) (Batch, error) {
	debug.FreeOSMemory()
	if plan.Calls == 1 { // a call to warm up would double the time
		faultIn(plan.bytes)
	} else if err := c.repeatInSlices(ctx, plan.Calls/warmUpShare+1); err != nil {
		return Batch{}, err
	}
	return c.Time(ctx, plan.Calls)
}

// faultIn leaves the allocator with pages that have been touched, as a call would.
func faultIn(bytes uint64) {
	const most = 1 << 30 // a call that allocates more is mostly reusing its garbage
	pages := make([]byte, min(bytes, most))
	for i := 0; i < len(pages); i += os.Getpagesize() {
		pages[i] = 1
	}
	runtime.KeepAlive(pages)
}

// Time makes n calls. It starts from a collected heap, so that the calls pay for no garbage but their own.
func (c Call) Time(ctx context.Context, n int) (Batch, error) {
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
	const slice = 1000 // calls, over which a look at the context costs nothing measurable
	for ; n > 0; n -= slice {
		if err := c.Repeat(ctx, min(n, slice)); err != nil {
			return err
		}
	}
	return nil
}

const (
	// A calibration batch of a tenth of the sample predicts it well enough, and keeps calibration
	// cheaper than one sample.
	calibrationShare = 10
	// Past this length a batch is already far above the clock's resolution and a scheduler's slice.
	longestCalibration = 20 * time.Millisecond
	// Each batch has this many times the calls of the last. A larger factor would overshoot more.
	batchGrowth = 5
	// A call this long is not made again just to calibrate. Page faults are a small part of it.
	longCall = 2 * time.Second
	// mostCalls keeps the count within an int where the target is absurdly long.
	mostCalls = 1e12
)

// Calibrate plans samples that take about target, given the time of a first call. It chooses the
// number of calls for all code that is timed in this process, as gotest.Calibrate does for other processes.
func (c Call) Calibrate(ctx context.Context, first, target time.Duration) (Plan, error) {
	batch := Batch{N: 1, Elapsed: first}
	for n := 1; first < max(longCall, target); n *= batchGrowth {
		var err error
		if batch, err = c.Time(ctx, n); err != nil {
			return Plan{}, err
		}
		if batch.Elapsed >= min(target/calibrationShare, longestCalibration) {
			break
		}
	}
	elapsed := max(batch.Elapsed, time.Nanosecond) // a coarse clock can read zero
	calls := float64(batch.N) * float64(target) / float64(elapsed)
	// A call that is longer than the target is still made once.
	return Plan{Calls: int(min(max(calls, 1), mostCalls)), bytes: batch.Bytes / uint64(batch.N)}, nil
}
