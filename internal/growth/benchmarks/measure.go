package benchmarks

import (
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/solvebench/internal/gotest"
)

// operation is what one iteration of a benchmark costs. A figure that was not measured is 0.
type operation struct {
	Benchmark string  `json:"benchmark"`
	Steps     float64 `json:"steps,omitempty"`
	Bytes     float64 `json:"bytes"`
	Seconds   float64 `json:"seconds,omitempty"` // the least of its timings
	TooSlow   bool    `json:"too_slow,omitempty"`

	iterations int                // of a timing
	timings    []float64          // in seconds
	parts      map[string]float64 // the steps of each function
	stopsTimer bool
	uncounted  string // why it has no steps
}

// discover runs each benchmark once, since sub-benchmarks exist only at run time. After one that
// passes the timeout, it starts again and skips those that it has seen.
func (p *packageRun) discover(ctx context.Context) (map[string]*operation, []string, error) {
	operations, settings := map[string]*operation{}, p.settings
	var names []string
	for {
		listed, err := p.plain.List(ctx, settings)
		failure, failed := errors.AsType[*gotest.Failure](err)
		hung := failed && failure.Hung && failure.Benchmark != "" && operations[failure.Benchmark] == nil
		if hung {
			listed = append(listed, failure.Benchmark)
		}
		for i, name := range listed {
			operations[name], names = &operation{Benchmark: name, TooSlow: hung && i == len(listed)-1}, append(names, name)
			settings.Skip += "|^" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
		}
		if settings.Skip = strings.TrimPrefix(settings.Skip, "|"); !hung {
			return operations, names, err
		}
	}
}

// timeRound adds a timing to each operation.
func (p *packageRun) timeRound(ctx context.Context, operations []*operation) error {
	for _, op := range operations {
		p.progress("timing " + op.Benchmark)
		run := func(iterations int) (gotest.Measurement, error) {
			return p.plain.Once(ctx, op.Benchmark, iterations, p.settings)
		}
		if err := op.time(run); err != nil {
			return fmt.Errorf("%s %w", op.Benchmark, err)
		}
	}
	return nil
}

type runFunc func(iterations int) (gotest.Measurement, error)

func (op *operation) time(run runFunc) error {
	// A verdict on time needs a difference of several times, which two timings of these show.
	const enoughTimings, slow = 2, 0.2
	if op.iterations == 0 {
		return op.calibrate(run)
	}
	if op.Seconds > slow && len(op.timings) >= enoughTimings {
		return nil
	}
	m, err := run(op.iterations)
	op.addTiming(m)
	return err
}

func (op *operation) addTiming(m gotest.Measurement) {
	const clockTick = time.Nanosecond
	op.timings = append(op.timings, max(m.Timed, clockTick).Seconds()/float64(max(m.Iterations, 1)))
	op.Seconds = slices.Min(op.timings)
}

const (
	// shortestTiming is long enough to include the collector.
	shortestTiming = 20 * time.Millisecond
	// A benchmark may time its own setup, which grows with the size. A timing of this many times a
	// single operation's keeps that to a share too small to pass for growth.
	overSetup = 5
	// A benchmark that stops its timer may take far longer than it reports.
	longestRun = 200 * time.Millisecond
	// mostIterations is the testing package's own limit.
	mostIterations = 1_000_000_000
)

// calibrate chooses the iterations of a timing, takes a first one, and weighs the allocations.
func (op *operation) calibrate(run runFunc) error {
	one, err := run(1)
	last, target := one, max(shortestTiming, overSetup*one.Timed)
	for n := 2; err == nil; {
		if last, err = run(n); err != nil {
			break
		}
		added := max(last.Elapsed-one.Elapsed, 1)
		onlyOperations := last.Timed >= shortestTiming && float64(last.Timed) > 0.85*float64(n)*float64(one.Timed)
		if onlyOperations || last.Timed >= target || added >= max(longestRun, overSetup*one.Elapsed) {
			op.iterations, op.Bytes = n, math.Round(max(0, float64(last.Bytes)-float64(one.Bytes))/float64(n-1))
			op.addTiming(last)
			return nil
		}
		if n == mostIterations { // it ignores b.N, so one run is one operation
			op.iterations, op.Bytes = 1, float64(one.Bytes)
			op.addTiming(one)
			return nil
		}
		const leastGrowth, mostGrowth, margin = 2, 30, 1.2
		growth := min(max(margin*float64(target)/float64(added), leastGrowth), mostGrowth)
		n = int(min(float64(n)*growth, mostIterations))
	}
	return err
}
