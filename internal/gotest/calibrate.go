package gotest

import (
	"math"
	"time"
)

const (
	// FullLength is how long go test runs a benchmark, and mostIterations is its limit on b.N.
	FullLength     = time.Second
	mostIterations = 1_000_000_000
	// A sample takes fixedCostFactor times as long as one iteration does, or it could mostly time what
	// does not depend on b.N, such as starting workers.
	fixedCostFactor = 4
	// untimedFactor limits the work that a sample does with its timer stopped, in sample lengths, up to FullLength.
	untimedFactor = 3
	// Beside a heap larger than smallHeap, a sample includes so many collections.
	smallHeap, collections = 8 << 20, 3
)

// Calibration is a choice of iterations for the samples of one benchmark.
type Calibration struct {
	Iterations int
	// IgnoresN says that the time does not depend on the iterations, which are then 1.
	IgnoresN bool
	// Last is the last run that was made, which may have had more iterations.
	Last Measurement

	timedFloor, elapsedFloor time.Duration // the least so far, which hold all that does not depend on b.N
}

// Calibrate chooses the iterations for a sample of about length, by running more and more of them,
// as go test does. The benchmark should have run once before, so that its lazy setup is done.
func Calibrate(length time.Duration, run func(iterations int) (Measurement, error)) (Calibration, error) {
	m, err := run(1)
	if err != nil {
		return Calibration{}, err
	}
	return Calibration{Iterations: 1, Last: m, timedFloor: m.Timed, elapsedFloor: m.Elapsed}.Lengthen(length, run)
}

// Lengthen goes on from a calibration to one for longer samples.
func (c Calibration) Lengthen(length time.Duration, run func(iterations int) (Measurement, error)) (_ Calibration, err error) {
	for !c.IgnoresN {
		m := c.Last
		c.timedFloor, c.elapsedFloor = min(c.timedFloor, m.Timed), min(c.elapsedFloor, m.Elapsed)
		// Setup in the benchmark's own function is paid for each sample, which is then worth making longer.
		wanted := max(length, min(FullLength, max((c.elapsedFloor-c.timedFloor)/2, collectorTime(m))))
		growth := c.growth(max(wanted, min(FullLength, fixedCostFactor*c.timedFloor)))
		c.Iterations = int(min(math.Round(float64(m.Iterations)*growth), mostIterations))
		if c.Iterations > m.Iterations {
			if c.Last, err = run(c.Iterations); err != nil {
				return c, err
			}
			continue
		}
		switch operation := m.Operation(); {
		case m.Iterations == mostIterations && m.Timed < max(2*c.timedFloor, FullLength/10): // no loop takes 0.1 ns
			c.Iterations, c.IgnoresN = 1, true
		case operation > c.timedFloor.Seconds()/2: // the floor is one operation, and no fixed cost
			c.Iterations = min(m.Iterations, int(math.Ceil(wanted.Seconds()/operation)))
		}
		break
	}
	return c, nil
}

// growth returns the factor for the iterations of the next run, or 1 if the last was long enough.
func (c Calibration) growth(goal time.Duration) float64 {
	m := c.Last
	if m.Timed >= goal*3/4 {
		return 1
	}
	factor := max(1.5, 1.1*float64(goal)/float64(max(1, m.Timed)))
	if m.Iterations >= fixedCostFactor && m.Timed < c.timedFloor*3/2 {
		factor = max(factor, 10) // the time has not begun to follow the iterations
	}
	// The time may grow faster than the iterations, so a long run grows in smaller steps.
	factor = min(factor, 100, max(10, float64(FullLength/10)/float64(max(1, m.Timed))))
	untimed := m.Elapsed - m.Timed
	if m.Iterations > 1 { // one run cannot tell setup from work with the timer stopped
		untimed -= c.elapsedFloor - c.timedFloor
	}
	if factor = min(factor, float64(max(min(untimedFactor*goal, max(goal, FullLength)), 2*c.elapsedFloor))/float64(max(1, untimed))); factor < 1.5 {
		return 1
	}
	return factor
}

// collectorTime returns the length of a sample that includes several collections of a large heap.
// Each run starts on a freshly collected heap, so a shorter one would never pay for its garbage.
func collectorTime(m Measurement) time.Duration {
	if m.HeapGoal <= smallHeap || m.Bytes < uint64(m.Iterations) || m.Timed < time.Millisecond {
		return 0
	}
	headroom := float64(m.HeapGoal) / 2 // at the default GOGC
	if cycle := float64(m.Timed) * headroom / float64(m.Bytes); cycle < float64(FullLength) {
		return time.Duration(collections * cycle)
	}
	return 0
}

// Length returns how long a sample is timed, and Cost how long it takes with its setup.
func (c Calibration) Length() time.Duration { return c.scaled(c.Last.Timed) }
func (c Calibration) Cost() time.Duration   { return c.scaled(c.Last.Elapsed) }

func (c Calibration) scaled(d time.Duration) time.Duration {
	if c.IgnoresN {
		return d
	}
	return time.Duration(float64(d) * float64(c.Iterations) / float64(c.Last.Iterations))
}

// IterationsFor returns how many iterations take about so long, with any stops of the timer.
func (c Calibration) IterationsFor(length time.Duration) int {
	if c.IgnoresN {
		return 1
	}
	took := max(1, c.Last.Timed, c.Last.Elapsed-c.Last.Waited-c.elapsedFloor)
	return int(min(max(1, float64(c.Last.Iterations)*float64(length)/float64(took)), mostIterations))
}
