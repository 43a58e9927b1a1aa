package gate

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate/work"
)

// fake is a machine whose benchmarks are formulas, and whose clock is the sum of their times.
type fake struct {
	random  *rand.Rand
	noise   float64                                    // the spread of each time
	measure func(call call, values map[string]float64) // may alter the default values
	work    [2]map[string]fakeFunction
	shares  work.Shares
	fail    func(call call) error

	calls   []call
	elapsed time.Duration
}

type call struct {
	side side
	name string
	plan
}

type fakeFunction struct {
	version byte
	runs    func(iterations int) int
}

// steady is a function that runs so often in each operation, besides some setup.
func steady(version byte, runs int) fakeFunction {
	return fakeFunction{version, func(iterations int) int { return 777 + runs*iterations }}
}

func (f *fake) time(_ context.Context, s side, id compare.ID, p plan) (sample, error) {
	c := call{s, id.Benchmark, p}
	f.calls = append(f.calls, c)
	if f.fail != nil && f.fail(c) != nil {
		return sample{}, &benchmarkError{s, id, f.fail(c)}
	}
	values := map[string]float64{benchfile.Time: 1e-6, benchfile.Bytes: 4096, benchfile.Allocs: 100}
	if f.measure != nil {
		f.measure(c, values)
	}
	if f.noise > 0 {
		values[benchfile.Time] *= math.Exp(f.noise * f.random.NormFloat64())
		if f.random.IntN(10) == 0 {
			values[benchfile.Time] *= 1 + 2*f.random.Float64()
		}
	}
	took := 5*time.Millisecond + seconds(values[benchfile.Time]*float64(p.iterations*p.repeats))
	f.elapsed += took
	return sample{p.iterations, values, took}, nil
}

func (f *fake) count(_ context.Context, s side, _ compare.ID, iterations int) (work.Counts, error) {
	counts := work.Counts{Iterations: iterations, Functions: map[string]work.Blocks{}}
	for name, function := range f.work[s] {
		if name == "testing.B.StopTimer" {
			counts.Stops = function.runs(iterations)
		}
		counts.Functions[name] = work.Blocks{Digest: [32]byte{1, function.version}, Runs: []int{function.runs(iterations)}}
	}
	return counts, nil
}

func (f *fake) profile(context.Context, compare.ID, int, work.Rates) (work.Shares, error) {
	return f.shares, nil
}

func (f *fake) units() benchfmt.UnitMetadataMap {
	return benchfmt.UnitMetadataMap{{Unit: "states/op", Key: "assume"}: {Value: "exact"}}
}

func (f *fake) clock() time.Duration { return f.elapsed }

// headTakes scales the time of the head.
func headTakes(factor float64) func(call, map[string]float64) {
	return func(c call, values map[string]float64) {
		if c.side == head {
			values[benchfile.Time] *= factor
		}
	}
}

// reports gives a unit one value in the base and another in the head.
func reports(unit string, before, after float64) func(call, map[string]float64) {
	return func(c call, values map[string]float64) { values[unit] = [2]float64{before, after}[c.side] }
}
