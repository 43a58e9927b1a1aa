// Package paired times one benchmark in two programs, a baseline and a candidate, that take turns.
//
// A sample is one run of the benchmark for a fixed number of iterations, the same on both sides.
// A pair is one sample of each side, taken back to back, so that both meet the same state of the
// machine. A round is the pairs that one process of each side gives. Each process has its own luck
// with the placement of its memory, so a comparison needs several rounds.
//
// A short pair is the best run in bursts of very short ones on each side. It says less, since it
// leaves out the garbage collector, but it is far less disturbed by other work on the machine.
//
// [Processes.Calibrate] chooses the iterations, [Processes.Take] takes a pair, and a [Series] turns
// pairs into a change with a confidence interval. What to sample, and what that proves, is for the
// caller to decide.
package paired

import (
	"context"
	"math"
	"time"

	"example.com/solvebench/internal/regress/gate/testbin"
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

// Runner runs benchmarks in a process that lives until Close. [testbin.Session] is the real one.
type Runner interface {
	Run(ctx context.Context, name string, iterations int) (testbin.Measurement, error)
	Burst(ctx context.Context, name string, iterations, runs int) ([]time.Duration, error)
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
}

// Pair is one sample of each side.
type Pair [2]testbin.Measurement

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

// Burst is a number of short runs in a row.
type Burst struct{ Iterations, Runs int }

// ShortPair is two bursts of each side.
type ShortPair struct {
	Best  [2]float64 // the time of an operation in the fastest run, in seconds
	Total [2]time.Duration
}

// TakeShort runs the bursts of one side between those of the other. If the benchmark fails, it is
// marked as one to run alone, and its next pair says what is wrong.
func (p Processes) TakeShort(ctx context.Context, b *Benchmark, burst Burst, first Side) (ShortPair, error) {
	pair := ShortPair{Best: [2]float64{math.Inf(1), math.Inf(1)}}
	for _, s := range []Side{first, first.Other(), first.Other(), first} {
		times, err := p[s].Burst(ctx, b.Name, burst.Iterations, burst.Runs)
		if b.Alone = err != nil; b.Alone {
			return pair, ctx.Err()
		}
		for _, run := range times {
			pair.Best[s], pair.Total[s] = min(pair.Best[s], run.Seconds()/float64(burst.Iterations)), pair.Total[s]+run
		}
	}
	return pair, nil
}
