package scaling

import (
	"math"
	"strings"
	"testing"
	"time"

	"example.com/solvebench/internal/base/fit"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/work"
)

type curve func(n float64) float64

func none(float64) float64        { return 0 }
func linear(n float64) float64    { return n }
func quadratic(n float64) float64 { return n * n }

// fake is a benchmark in which m.outer runs n steps.
type fake struct {
	sizes                     []int64
	inner, nanoseconds, bytes curve
	unstable, stops           bool
}

func (f fake) analysed(claim string) *Series {
	s := &Series{Name: "X/{n}"}
	for _, size := range f.sizes {
		n := float64(size)
		sample := &Sample{Size: size, Bytes: f.bytes(n), Seconds: f.nanoseconds(n) / 1e9, timings: []float64{f.nanoseconds(n) / 1e9}}
		sample.setSteps(work.Rates{"a/m.outer": {Runs: n, Stable: true}, "a/m.inner": {Runs: f.inner(n), Stable: !f.unstable}}, f.stops)
		s.Samples = append(s.Samples, sample)
	}
	bound, _ := fit.ParseBound(claim)
	s.analyse(&bound)
	return s
}

func TestEvidenceIsChosenAndNamed(t *testing.T) {
	sizes, large := []int64{100, 1000, 10_000}, []int64{10_000, 100_000, 1_000_000}
	missing := func(n float64) float64 { return n * math.Pow(n/1e4, 0.9) }
	for name, c := range map[string]struct {
		fake
		measure Measure
		verdict fit.Verdict
		says    string
	}{
		"linear":                    {fake{sizes, linear, linear, linear, false, false}, BySteps, fit.Tight, "by 2.0, as n predicts"},
		"quadratic":                 {fake{sizes, quadratic, quadratic, none, false, false}, BySteps, fit.Broken, "fastest is m.inner, like n²"},
		"quadratic in a library":    {fake{sizes, none, quadratic, none, false, false}, ByTime, fit.Broken, "time grows much faster"},
		"quadratic copying":         {fake{sizes, none, linear, quadratic, false, false}, BySteps, fit.Broken, "multiplies the allocated bytes by 4.0"},
		"outgrowing the caches":     {fake{large, none, missing, none, false, false}, BySteps, fit.Tight, "caches"},
		"counts that do not repeat": {fake{sizes, quadratic, linear, none, true, false}, ByTime, fit.Tight, "the count differs"},
		"setup with the timer off":  {fake{sizes, quadratic, linear, none, false, true}, ByTime, fit.Tight, "stops its timer"},
		"two sizes":                 {fake{sizes[:2], linear, linear, none, false, false}, "", fit.Undecided, "Add n = 10000."},
		"one size":                  {fake{[]int64{64}, linear, linear, none, false, false}, "", fit.Undecided, "Add n = 256 and 1024."},
		"sizes close together":      {fake{[]int64{10, 11, 12}, linear, linear, none, false, false}, "", fit.Undecided, "Add n = 48."},
	} {
		s := c.analysed("n")
		if text := strings.Join(s.Findings, " "); s.Measure != c.measure || s.Verdict != c.verdict || !strings.Contains(text, c.says) {
			t.Errorf("%s: got %q, %s: %s", name, s.Measure, s.Verdict, text)
		}
	}
}

func TestASizeThatDidNotFinishNeverPasses(t *testing.T) {
	for _, c := range []struct {
		inner curve
		want  fit.Verdict
	}{{linear, fit.Undecided}, {quadratic, fit.Broken}} {
		s := fake{sizes: []int64{10, 100, 1000}, inner: c.inner, nanoseconds: c.inner, bytes: none}.analysed("n")
		s.Samples = append(s.Samples, &Sample{Size: 1e6, TooSlow: true})
		bound, _ := fit.ParseBound("n")
		if s.analyse(&bound); s.Verdict != c.want {
			t.Errorf("got %s, want %s: %s", s.Verdict, c.want, s.Findings)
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
		var s Sample
		err := s.calibrate(func(n int) (gotest.Measurement, error) {
			taken := c.setup + time.Duration(n)*c.operation
			return gotest.Measurement{Iterations: n, Timed: taken, Elapsed: taken, Bytes: uint64(1e6 + 24*n)}, nil
		})
		if ratio := s.Seconds / c.want.Seconds(); err != nil || ratio < 1 || ratio > 1.26 || s.Bytes != c.bytes {
			t.Errorf("%s: got %+v, %v", name, s, err)
		}
	}
}
