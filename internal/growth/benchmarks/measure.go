package benchmarks

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/growth"
)

// operation is what one iteration of a benchmark costs. A figure that was not measured is 0.
type operation struct {
	Benchmark string  `json:"benchmark"`
	Steps     float64 `json:"steps,omitempty"`
	Bytes     float64 `json:"bytes"`
	Seconds   float64 `json:"seconds,omitempty"` // the least of its timings
	TooSlow   bool    `json:"too_slow,omitempty"`

	order      int                // in the binary
	plain      bool               // see [gotest.Leaf]
	iterations int                // of a timing
	timings    []float64          // in seconds
	parts      map[string]float64 // the steps of each function
	profile    growth.Profile
	profiled   int // the iterations in profile
	stopsTimer bool
	uncounted  string // why it has no steps
}

// discover runs each benchmark once, since sub-benchmarks exist only at run time. After one that
// passes the timeout, it starts again and skips those that it has seen.
func (p *packageRun) discover(ctx context.Context) (map[string]*operation, []string, error) {
	operations := map[string]*operation{}
	var names []string
	add := func(op *operation) {
		op.order = len(names)
		operations[op.Benchmark], names = op, append(names, op.Benchmark)
	}
	for {
		listing, err := p.plain.Walk(ctx, p.settings, func(name string) bool { return operations[name] == nil }, false)
		for _, leaf := range listing.Leaves {
			add(&operation{Benchmark: leaf.Name, plain: leaf.Plain})
		}
		if err != nil || len(listing.Failures) == 0 {
			return operations, names, err
		}
		failure := listing.Failures[0]
		if !failure.Hung || operations[failure.Benchmark] != nil {
			return nil, nil, fmt.Errorf("%s %w", failure.Benchmark, failure)
		}
		add(&operation{Benchmark: failure.Benchmark, TooSlow: true})
	}
}

// timeRound adds a timing to each operation. In the binary's own order, one process serves them all,
// and the setup of their parents is paid once.
func (p *packageRun) timeRound(ctx context.Context, operations []*operation) error {
	session := gotest.Session{Binary: p.plain, Settings: p.settings}
	defer session.Close()
	slices.SortFunc(operations, func(a, b *operation) int { return a.order - b.order })
	for _, op := range operations {
		p.progress("timing " + op.Benchmark)
		run := func(iterations int) (gotest.Measurement, error) {
			if op.plain {
				return p.plain.Once(ctx, op.Benchmark, iterations, p.settings)
			}
			return session.Run(ctx, op.Benchmark, iterations)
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

const shortestTiming = 20 * time.Millisecond

// calibrate chooses the iterations of a timing, takes a first one, and weighs the allocations.
func (op *operation) calibrate(run runFunc) error {
	const overSetup, doubled = 7, 1.7
	one, err := run(1)
	if err != nil {
		return err
	}
	last, err := run(2)
	// A benchmark may time its own setup, which grows with the size. A timing of several times that
	// keeps it to a share too small to pass for growth.
	if err == nil && (last.Timed < shortestTiming || float64(last.Timed) < doubled*float64(one.Timed)) {
		var c gotest.Calibration
		if c, err = gotest.Calibrate(max(shortestTiming, overSetup*one.Timed), run); c.IgnoresN {
			op.iterations, op.Bytes = 1, float64(one.Bytes)
			op.addTiming(one)
			return err
		} else if c.Last.Iterations > last.Iterations {
			last = c.Last
		}
	}
	op.iterations = max(2, last.Iterations)
	op.Bytes = math.Round(max(0, float64(last.Bytes)-float64(one.Bytes)) / float64(op.iterations-1))
	op.addTiming(last)
	return err
}
