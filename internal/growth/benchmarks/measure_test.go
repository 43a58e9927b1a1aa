package benchmarks

import (
	"testing"
	"time"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/source"
)

func TestOnlyStepsThatRepeatAreCounted(t *testing.T) {
	runs := func(counts map[string][3]int) (all []source.Counts) {
		for i, iterations := range []int{1, 11, 21} {
			all = append(all, source.Counts{Iterations: iterations, Functions: map[string][]int{}})
			for name, count := range counts {
				all[i].Functions[name] = []int{count[i]}
			}
		}
		return all
	}
	for name, c := range map[string]struct {
		counts map[string][3]int
		want   float64
	}{
		"setup cancels":            {map[string][3]int{"setup": {900, 900, 900}, "loop": {50, 550, 1050}}, 50},
		"random inputs average":    {map[string][3]int{"loop": {500, 5300, 10500}}, 500},
		"a pool that refills once": {map[string][3]int{"pool": {1, 1, 9}, "loop": {50, 550, 1050}}, 50},
		"work that piles up":       {map[string][3]int{"loop": {100, 12100, 44100}}, 0},
		"only the harness":         {map[string][3]int{"fmt": {70, 171, 273}}, 0},
	} {
		var op operation
		if op.setSteps(runs(c.counts)); op.Steps != c.want || (op.uncounted == "") != (c.want > 0) {
			t.Errorf("%s: got %+v", name, op)
		}
	}
}

func TestCalibrationSeparatesSetupFromOperations(t *testing.T) {
	for name, c := range map[string]struct {
		setup, operation, want time.Duration
		bytes                  float64
	}{
		"quick":           {0, time.Microsecond, time.Microsecond, 24},
		"slow":            {0, time.Second, time.Second, 24},
		"times its setup": {2 * time.Second, 50, 50, 24},
		"ignores b.N":     {time.Millisecond, 0, time.Millisecond, 1e6 + 24},
	} {
		var s operation
		err := s.calibrate(func(n int) (gotest.Measurement, error) {
			taken := c.setup + time.Duration(n)*c.operation
			return gotest.Measurement{Iterations: n, Timed: taken, Elapsed: taken, Bytes: uint64(1e6 + 24*n)}, nil
		})
		if ratio := s.Seconds / c.want.Seconds(); err != nil || ratio < 1 || ratio > 1.26 || s.Bytes != c.bytes {
			t.Errorf("%s: got %+v, %v", name, s, err)
		}
	}
}
