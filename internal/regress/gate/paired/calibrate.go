package paired

import (
	"context"
	"math"
	"time"

	"example.com/solvebench/internal/gotest"
)

const (
	// mostIterations and mostGrowth are those of the testing package.
	mostIterations = 1_000_000_000
	mostGrowth     = 100
	// An operation of a second runs once, as under go test.
	slowOperation = time.Second
	// A sample must take fixedCostFactor times as long as the shortest run, or it would mostly time
	// what does not depend on b.N, such as starting workers. Samples grow up to longestProbe for that.
	fixedCostFactor = 3
	longestProbe    = 2 * time.Second
	// Where the sides differ in that cost, a run is so many times the difference. It then moves the
	// result by 2%, as it moves that of go test's long runs by next to nothing.
	unequalCostFactor = 50
	// untimedFactor limits the work that a sample does with its timer stopped, in sample lengths.
	untimedFactor = 4
	// Below smallHeap, collections are so cheap that they matter only if any sample has several.
	smallHeap = 8 << 20
	// collections is how many of them a sample should include, where the heap is larger.
	collections = 3
)

// Limits bound a calibration.
type Limits struct {
	Shortest time.Duration // that a sample may be
	Longest  time.Duration // that it may be made for the sake of the garbage collector
	Expired  func() bool   // tells when to stop probing a benchmark whose samples are long enough
}

// Dependence says how far a benchmark's time follows its iterations.
type Dependence int

const (
	Proportional Dependence = iota
	MostlyFixed             // in the longest sample that could be afforded
	IgnoresN
)

// Calibration is how to sample a benchmark.
type Calibration struct {
	Iterations int
	Dependence Dependence
	Operation  time.Duration // the time of one, on the slower side, rounded up
	Elapsed    time.Duration // expected of a pair
}

// Calibrate chooses the iterations by running more and more of them, as go test does. It starts
// from first, a run of one iteration on each side.
func (p Processes) Calibrate(ctx context.Context, b *Benchmark, first Pair, limits Limits) (Calibration, error) {
	c := calibrator{Limits: limits, floor: first}
	for probe := first; ; {
		n, dependence := c.next(probe)
		if n > probe[Base].Iterations {
			var err error
			if probe, err = p.Take(ctx, b, n, Base); err != nil {
				return Calibration{}, err
			}
			continue
		}
		probed := time.Duration(probe[Base].Iterations)
		return Calibration{
			Iterations: n, Dependence: dependence,
			Operation: (probe[probe.Slower()].Timed + probed - 1) / probed,
			Elapsed:   scaled(probe.Elapsed(), float64(n)/float64(probed)),
		}, nil
	}
}

type calibrator struct {
	Limits
	floor    Pair // the shortest times so far, which hold all that does not depend on b.N
	outgrown bool // the last probe was well above the floor
}

// next returns the iterations of the next probe, or the final ones if they are no more than the probe's.
func (c *calibrator) next(probe Pair) (int, Dependence) {
	for s, m := range probe {
		c.floor[s].Timed, c.floor[s].Elapsed = min(c.floor[s].Timed, m.Timed), min(c.floor[s].Elapsed, m.Elapsed)
	}
	slower := probe.Slower()
	m, floor := probe[slower], c.floor[slower].Timed
	n, timed := m.Iterations, max(1, m.Timed)
	// Setup in the benchmark's own function is paid for each sample, which is then worth making longer.
	setup := min((c.floor[slower].Elapsed-floor)/2, c.Longest)
	wanted := max(c.Shortest, setup, min(unequalCostFactor*c.unequalCost(probe), c.Longest), c.collectorTime(probe[Base]), c.collectorTime(probe[Head]))
	grow := func(factor float64) (int, Dependence) {
		const leastGrowth = 1.5 // that is worth another probe
		if factor = min(factor, mostGrowth, c.untimedRoom(probe, wanted)); factor < leastGrowth {
			return n, Proportional
		}
		return int(min(math.Round(float64(n)*factor), mostIterations)), Proportional
	}
	// A few iterations cannot be fixedCostFactor times one, but they can be nearly in proportion.
	outgrown := n > 1 && float64(timed) >= min(fixedCostFactor, 0.8*float64(n))*float64(floor)
	// Where the floor is a real part of a sample, one disturbed probe must not pass for growth.
	certain := outgrown && (c.outgrown || floor < wanted/10 || floor > slowOperation/10)
	c.outgrown = outgrown

	const fewIterations, flatGrowth = 4, 10
	switch {
	case n == mostIterations && timed < max(2*floor, mostIterations/10): // no loop takes a tenth of a nanosecond
		return n, IgnoresN
	case timed < wanted*3/4:
		return grow(max(1.5, 1.1*float64(wanted)/float64(timed)))
	case !certain && timed < longestProbe && !c.Expired() && (n > 1 || timed < slowOperation):
		if outgrown || n <= fewIterations || timed > floor*3/2 {
			return grow(2)
		}
		return grow(flatGrowth)
	case n > fewIterations && timed < 2*floor:
		return n, MostlyFixed
	case n <= 2*fewIterations: // so few were only probed to see that they take their time
		return min(n, int(math.Ceil(float64(n)*float64(wanted)/float64(timed)))), Proportional
	}
	return n, Proportional
}

// unequalCost estimates how far the sides differ in the timed cost of a run that does not depend on b.N.
func (c *calibrator) unequalCost(probe Pair) time.Duration {
	var fixed [2]time.Duration
	for s, m := range probe {
		// A first operation may be twice as slow without any fixed cost.
		fixed[s] = max(0, c.floor[s].Timed-2*m.Timed/time.Duration(m.Iterations))
	}
	return (fixed[Head] - fixed[Base]).Abs()
}

// collectorTime returns the length of a sample that includes several collections of a large heap.
// Each run starts on a freshly collected heap, so a shorter one would never pay for its garbage.
func (c *calibrator) collectorTime(m gotest.Measurement) time.Duration {
	if m.HeapGoal <= smallHeap || m.Bytes < uint64(m.Iterations) || m.Timed < c.Shortest/2 {
		return 0
	}
	headroom := float64(m.HeapGoal) / 2 // at the default GOGC
	cycle := float64(m.Timed) * headroom / float64(m.Bytes)
	if cycle > float64(c.Longest) {
		return 0
	}
	return min(time.Duration(collections*cycle), c.Longest)
}

// untimedRoom returns by what factor the iterations may grow before the work outside the timer
// gets too long. Setup that is the same for any b.N cannot be helped, so it is left out of that.
func (c *calibrator) untimedRoom(probe Pair, wanted time.Duration) float64 {
	room := math.Inf(1)
	for s, m := range probe {
		setup := c.floor[s].Elapsed
		growing := m.Elapsed - setup
		if m.Iterations == 1 {
			growing = m.Elapsed // one run cannot tell them apart
		}
		room = min(room, float64(max(untimedFactor*wanted, 2*setup))/float64(max(1, growing)))
	}
	return room
}

func scaled(d time.Duration, factor float64) time.Duration {
	return time.Duration(float64(d) * factor)
}
