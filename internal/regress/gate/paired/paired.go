// Package paired times one benchmark in two programs, a baseline and a candidate, that take turns.
//
// A sample is one run of the benchmark for a fixed number of iterations, the same on both sides.
// A pair is one sample of each side, taken back to back, so that both meet the same state of the
// machine. A round is the pairs that one process of each side gives. Each process has its own luck
// with the placement of its memory, so a comparison needs several rounds.
//
// A duet is a pair whose samples run at the same time on one core. The kernel switches between them
// hundreds of times a second, so both meet the same speeds of the machine, and each is charged its
// processor time. That is far steadier, but it sees neither waiting nor parallelism.
//
// [Processes.Calibrate] chooses the iterations, [Processes.Take] takes a pair, and a [Series] turns
// pairs into a change with a confidence interval. What to sample, and what that proves, is for the
// caller to decide.
package paired

import (
	"context"
	"sync"
	"time"

	"example.com/solvebench/internal/gotest"
)

// Side is one of the two programs.
type Side int

const (
	Base Side = iota
	Head
)

func (s Side) String() string { return [...]string{"base", "head"}[s] }

// Other returns the opposite side.
func (s Side) Other() Side { return 1 - s }

// AtOnce does something that is not timed on both sides at the same time. They may get in each
// other's way, as on a fixed port, so a side that fails tries again by itself.
func AtOnce(do func(Side) error) error {
	var errs [2]error
	var other sync.WaitGroup
	other.Go(func() { errs[Base] = do(Base) })
	errs[Head] = do(Head)
	other.Wait()
	for s, err := range errs {
		if err != nil {
			if err := do(Side(s)); err != nil {
				return err
			}
		}
	}
	return nil
}

// Runner runs benchmarks in a process that lives until Close. [gotest.Session] is the real one.
type Runner interface {
	Run(ctx context.Context, name string, iterations int) (gotest.Measurement, error)
	Prepare(ctx context.Context, name string, iterations int) (gotest.Part, error)
	Close()
}

// Processes are a runner for each side.
type Processes [2]Runner

// Close ends both processes.
func (p Processes) Close() {
	p[Base].Close()
	p[Head].Close()
}

// Benchmark is what is known about how to run one benchmark.
type Benchmark struct {
	Name string
	// Alone is set for a benchmark that needs a new process for each sample, and no other beside
	// it: one that listens on a fixed port, say, or that cannot run twice.
	Alone bool
	// NoDuets is set once a duet has failed, as when both sides write one file.
	NoDuets bool
}

// Pair is one sample of each side.
type Pair [2]gotest.Measurement

// Elapsed is the time that both samples took, with their own setup.
func (p Pair) Elapsed() time.Duration { return p[Base].Elapsed + p[Head].Elapsed }

// Slower returns the side whose sample was timed as longer.
func (p Pair) Slower() Side {
	if p[Head].Timed > p[Base].Timed {
		return Head
	}
	return Base
}

// Failure is a benchmark that failed or hung on one side.
type Failure struct {
	Side Side
	Err  error
}

func (f *Failure) Error() string { return f.Err.Error() }
func (f *Failure) Unwrap() error { return f.Err }

// Take runs a pair, starting with the given side. A benchmark that fails gets one more try, alone.
func (p Processes) Take(ctx context.Context, b *Benchmark, iterations int, first Side) (pair Pair, err error) {
	if b.Alone {
		p.Close()
	}
	for _, s := range []Side{first, first.Other()} {
		pair[s], err = p[s].Run(ctx, b.Name, iterations)
		if b.Alone {
			p[s].Close()
		}
		switch {
		case ctx.Err() != nil:
			return pair, ctx.Err()
		case err != nil && b.Alone:
			return pair, &Failure{s, err}
		case err != nil:
			b.Alone = true
			return p.Take(ctx, b, iterations, first)
		}
	}
	return pair, nil
}

// TakeDuet runs a duet, in which the given side starts first. If that fails, the benchmark is marked
// for no more of them, and its next pair says whether something is wrong with it.
func (p Processes) TakeDuet(ctx context.Context, b *Benchmark, iterations int, first Side) (Pair, error) {
	pair, err := p.playDuet(ctx, b.Name, iterations, []Side{first, first.Other()})
	if b.NoDuets = err != nil; b.NoDuets {
		p.Close()
	}
	return pair, ctx.Err()
}

func (p Processes) playDuet(ctx context.Context, name string, iterations int, order []Side) (pair Pair, err error) {
	var parts [2]gotest.Part
	for _, s := range order {
		if parts[s], err = p[s].Prepare(ctx, name, iterations); err != nil {
			return pair, err
		}
	}
	core := gotest.FreeCore()
	for _, s := range order {
		if err := parts[s].Confine(core); err != nil {
			return pair, err
		}
	}
	for _, s := range order {
		parts[s].Start()
	}
	for _, s := range order {
		if pair[s], err = parts[s].Wait(); err != nil {
			return pair, err
		}
	}
	return pair, nil
}
