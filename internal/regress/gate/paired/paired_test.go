package paired

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"example.com/solvebench/internal/gotest"
)

// formula is a runner that needs no process.
type formula func(iterations int) gotest.Measurement

func (f formula) Run(_ context.Context, _ string, iterations int) (gotest.Measurement, error) {
	m := f(iterations)
	m.Iterations, m.Elapsed = iterations, m.Elapsed+m.Timed
	return m, nil
}

func (formula) Prepare(context.Context, string, int) (gotest.Part, error) {
	return nil, errors.ErrUnsupported
}
func (formula) Close() {}

func TestCalibrate(t *testing.T) {
	const ms = time.Millisecond
	takes := func(fixed, operation, untimed time.Duration) formula {
		return func(n int) gotest.Measurement {
			return gotest.Measurement{Timed: fixed + time.Duration(n)*operation, Elapsed: time.Duration(n) * untimed}
		}
	}
	allocates := func(heapGoal uint64) formula { // 1 GB a second
		return func(n int) gotest.Measurement {
			return gotest.Measurement{Timed: time.Duration(n) * time.Microsecond, Bytes: uint64(n) * 1000, HeapGoal: heapGoal}
		}
	}
	for name, test := range map[string]struct {
		benchmark   formula
		least, most int
		dependence  Dependence
	}{
		"ordinary":              {takes(0, time.Microsecond, 0), 15_000, 30_000, Proportional},
		"longer than a sample":  {takes(0, 50*ms, 0), 1, 1, Proportional},
		"seconds an operation":  {takes(0, 3*time.Second, 0), 1, 1, Proportional},
		"setup under the timer": {takes(30*ms, time.Microsecond, 0), 60_000, 500_000, Proportional},
		"a stopped timer":       {takes(0, time.Microsecond, ms), 50, 100, Proportional},
		"a small heap":          {allocates(4 << 20), 15_000, 30_000, Proportional},
		"a large heap":          {allocates(200e6), 225_000, 450_000, Proportional},
		"a heap out of reach":   {allocates(20e9), 15_000, 30_000, Proportional},
		"b.N ignored":           {takes(ms, 0, 0), mostIterations, mostIterations, IgnoresN},
	} {
		p, b := Processes{test.benchmark, test.benchmark}, &Benchmark{}
		first, _ := p.Take(t.Context(), b, 1, Base)
		c, err := p.Calibrate(t.Context(), b, first, Limits{20 * ms, time.Second, func() bool { return false }})
		if err != nil || c.Iterations < test.least || c.Iterations > test.most || c.Dependence != test.dependence {
			t.Errorf("%s: got %+v, %v", name, c, err)
		}
	}
}

// Pairs that share the luck of their processes must not make an interval too sure of itself.
func TestIntervalsHoldTheTruthDespiteLuckyProcesses(t *testing.T) {
	const trials = 400
	random, held := rand.New(rand.NewPCG(1, 2)), 0
	for range trials {
		var s Series
		for round := range 6 {
			luck := 1 + 0.02*random.NormFloat64()
			for range 10 {
				s.Add(round, 100, 110*luck*(1+0.01*random.NormFloat64()))
			}
		}
		if interval := s.Interval(0.05); interval.Low < 10 && 10 < interval.High {
			held++
		}
	}
	if held < trials*9/10 {
		t.Errorf("%d intervals of %d held the true change", held, trials)
	}
}

func TestASideThatFailsBesideTheOtherTriesAlone(t *testing.T) {
	var tries [2]int
	inUse := errors.New("address already in use")
	err := AtOnce(func(s Side) error {
		if tries[s]++; s == Head && tries[s] == 1 {
			return inUse
		}
		return nil
	})
	if err != nil || tries != [2]int{1, 2} {
		t.Errorf("got %v after %v tries", err, tries)
	}
	if err := AtOnce(func(Side) error { return inUse }); err != inUse {
		t.Errorf("got %v", err)
	}
}
