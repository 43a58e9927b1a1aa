//go:build mutation && unix

package main

import (
	"context"
	"runtime/metrics"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"example.com/solvebench/impl"
)

const (
	// A call has stalled after leastPatience of processor time plus patienceFactor times its estimate.
	// Verify itself would wait for 30 s, which is too long to spend on every endless loop.
	leastPatience  = 500 * time.Millisecond
	patienceFactor = 20
	// It is in a deadlock if no goroutine could run at idleTicks looks in a row.
	tick      = 20 * time.Millisecond
	idleTicks = 10
)

// watchdog ends the process when a call makes no end. It reads no clock on the wall, so a crowded
// machine kills no mutant.
type watchdog struct {
	started, running atomic.Int64
	latest           atomic.Pointer[func() impl.Cost]
}

func startWatchdog() *watchdog {
	dog := &watchdog{}
	go dog.patrol()
	return dog
}

func (w *watchdog) watch(solver impl.Solver) impl.Solver {
	solve, estimate := solver.Solve, solver.Cost
	solver.Solve = func(ctx context.Context, in impl.Input, options impl.Options) (impl.Result, error) {
		cost := func() impl.Cost {
			cost, _ := estimate(in)
			return cost
		}
		w.latest.Store(&cost)
		w.started.Add(1)
		w.running.Add(1)
		defer w.running.Add(-1)
		return solve(ctx, in, options)
	}
	solver.Variants = slices.Clone(solver.Variants)
	for i, variant := range solver.Variants {
		solver.Variants[i] = w.watch(variant)
	}
	return solver
}

func (w *watchdog) patrol() {
	var (
		call  int64
		since time.Duration
		idle  int
	)
	for range time.Tick(tick) {
		if now := w.started.Load(); now != call || w.running.Load() == 0 {
			call, since, idle = now, processorTime(), 0
			continue
		}
		if idle++; othersCanRun() {
			idle = 0
		}
		spent := processorTime() - since
		if idle == idleTicks {
			exit(exitStalled, "a deadlock")
		} else if spent > leastPatience && float64(spent-leastPatience) > patienceFactor*(*w.latest.Load())().Steps {
			exit(exitStalled, "no answer")
		}
	}
}

func othersCanRun() bool {
	samples := []metrics.Sample{{Name: "/sched/goroutines/running:goroutines"}, {Name: "/sched/goroutines/runnable:goroutines"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64()+samples[1].Value.Uint64() > 1
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	must(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// limitResources stops what the watchdog cannot: a loop in assembly, which also stops the
// collector and so every goroutine, and a mutant that asks for all the memory.
func limitResources(mutated bool) {
	const seconds, bytes = 60, 5 << 30
	if mutated {
		must(syscall.Setrlimit(syscall.RLIMIT_CPU, &syscall.Rlimit{Cur: seconds, Max: seconds}))
		syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: bytes, Max: bytes}) // macOS refuses this one
	}
}
