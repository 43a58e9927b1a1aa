package scaling

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/work"
)

// discover runs each benchmark once, since sub-benchmarks exist only at run time. One that passes
// the timeout is too slow, and so is any later one that differs from it only in larger numbers.
func discover(ctx context.Context, binary gotest.Binary, settings gotest.Settings) (names []string, tooSlow map[string]bool, err error) {
	tooSlow = map[string]bool{}
	visit := func(process *gotest.Process, name string) error {
		if slices.Contains(names, name) { // before a restart
			return nil
		}
		for slow := range tooSlow {
			if isLarger(name, slow) {
				names, tooSlow[name] = append(names, name), true
				return nil
			}
		}
		_, err := process.Run(1)
		if failure, ok := errors.AsType[*gotest.Failure](err); ok && failure.Hung {
			names, tooSlow[name] = append(names, name), true
			return errRestart
		}
		switch err {
		case nil:
			names = append(names, name)
		case gotest.ErrNoResult:
		default:
			return fmt.Errorf("%s %w", name, err)
		}
		return nil
	}
	for err = errRestart; err == errRestart; {
		err = walk(ctx, binary, settings, visit)
	}
	return names, tooSlow, err
}

var errRestart = errors.New("the process was ended")

func walk(ctx context.Context, binary gotest.Binary, settings gotest.Settings, visit func(*gotest.Process, string) error) error {
	process, err := binary.Start(ctx, settings)
	if err != nil {
		return err
	}
	defer process.Close()
	for {
		name, err := process.Next()
		if err == nil {
			err = visit(process, name)
		}
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func isLarger(name, than string) bool {
	if shapeOf(name) != shapeOf(than) {
		return false
	}
	return !slices.ContainsFunc(newFamily([]string{name, than}).values, func(pair []float64) bool { return pair[0] < pair[1] })
}

// timeRound adds a timing to each sample, in one process.
func timeRound(ctx context.Context, binary gotest.Binary, settings gotest.Settings, samples []*Sample, progress func(int, *Sample)) error {
	session := gotest.Session{Binary: binary, Settings: settings}
	defer session.Close()
	for i, sample := range samples {
		progress(i, sample)
		run := func(iterations int) (gotest.Measurement, error) {
			return session.Run(ctx, sample.Benchmark, iterations)
		}
		if err := sample.time(run); err != nil {
			return fmt.Errorf("%s %w", sample.Benchmark, err)
		}
	}
	return nil
}

type runFunc func(iterations int) (gotest.Measurement, error)

func (s *Sample) time(run runFunc) error {
	// A verdict on time needs a difference of several times, which two timings of these show.
	const enoughTimings, slow = 2, 0.2
	if s.iterations == 0 {
		return s.calibrate(run)
	}
	if s.Seconds > slow && len(s.timings) >= enoughTimings {
		return nil
	}
	m, err := run(s.iterations)
	s.addTiming(m)
	return err
}

func (s *Sample) addTiming(m gotest.Measurement) {
	const clockTick = time.Nanosecond
	s.timings = append(s.timings, max(m.Timed, clockTick).Seconds()/float64(max(m.Iterations, 1)))
	s.Seconds = slices.Min(s.timings)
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
func (s *Sample) calibrate(run runFunc) error {
	one, err := run(1)
	last, target := one, max(shortestTiming, overSetup*one.Timed)
	for n := 2; err == nil; {
		if last, err = run(n); err != nil {
			break
		}
		added := max(last.Elapsed-one.Elapsed, 1)
		onlyOperations := last.Timed >= shortestTiming && float64(last.Timed) > 0.85*float64(n)*float64(one.Timed)
		if onlyOperations || last.Timed >= target || added >= max(longestRun, overSetup*one.Elapsed) {
			s.iterations, s.Bytes = n, math.Round(max(0, float64(last.Bytes)-float64(one.Bytes))/float64(n-1))
			s.addTiming(last)
			return nil
		}
		if n == mostIterations { // it ignores b.N, so one run is one operation
			s.iterations, s.Bytes = 1, float64(one.Bytes)
			s.addTiming(one)
			return nil
		}
		const leastGrowth, mostGrowth, margin = 2, 30, 1.2
		growth := min(max(margin*float64(target)/float64(added), leastGrowth), mostGrowth)
		n = int(min(float64(n)*growth, mostIterations))
	}
	return err
}

// reason says why a size has no count of steps. It completes "Steps are not used, because".
type reason string

const (
	noCounters reason = "the benchmark does not build or run with coverage counters"
	slowToRun  reason = "too few sizes are quick enough to count"
	stopsTimer reason = "the benchmark stops its timer, and the counters cannot tell what is timed"
	unseen     reason = "the counters see none of the work: it is in a _test.go file, the standard library, another module or assembly"
	varies     reason = "the count differs from one operation or run to the next"
)

// counter runs benchmarks with coverage counters.
type counter struct {
	binary   gotest.Binary
	source   *work.Source
	settings gotest.Settings
	profile  string
}

// count sets the sample's steps, or the reason why it has none.
func (c counter) count(ctx context.Context, s *Sample) {
	// The longest run below must not wrap a counter of 32 bits.
	const slowestCounted = 0.25
	if s.Seconds > slowestCounted {
		s.uncounted = slowToRun
		return
	}
	settings := c.settings
	settings.Flags = append(slices.Clone(settings.Flags), "-test.coverprofile="+c.profile)
	// Random inputs must be the same in each run, or their setup would not cancel.
	settings.Debug = "randautoseed=0"
	var runs []work.Counts
	for _, iterations := range []int{1, 3, 6} {
		m, err := c.binary.Once(ctx, s.Benchmark, iterations, settings)
		if err != nil {
			return
		}
		counts, err := c.source.ReadCounts(c.profile, iterations)
		if err != nil {
			return
		}
		counts.Stops = m.Stops
		runs = append(runs, counts)
	}
	s.setSteps(work.PerOperation(runs), work.StopsTimer(runs))
}

func (s *Sample) setSteps(rates work.Rates, stopped bool) {
	// A pool that refills now and then must not cost the whole count.
	const negligible = 0.01
	steady := work.Rates{}
	for name, rate := range rates {
		if rate.Stable {
			steady[name] = rate
		}
	}
	switch {
	case stopped:
		s.uncounted = stopsTimer
	case rates.Total() == 0:
		s.uncounted = unseen
	case steady.Total() < (1-negligible)*rates.Total():
		s.uncounted = varies
	default:
		s.uncounted, s.rates, s.Steps = "", steady, steady.Total()
	}
}
