package gate

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/source"
	"example.com/solvebench/internal/gotest/work"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate/paired"
)

// fake is a machine whose benchmarks are formulas, and whose clock is the sum of their times.
type fake struct {
	options    Options
	benchmarks int // named Benchmark0 and so on; 0 means one
	seed       uint64
	noise      float64       // the spread of each time
	luck       float64       // the spread between processes
	setup      time.Duration // of each process
	countTakes time.Duration
	buildsTake time.Duration
	formula    formula
	work       [2]map[string]fakeFunction
	shares     work.Shares
	prepare    func(*found)

	random    *rand.Rand
	calls     []call
	processes int
	parts     int // of duets
	alive     [2]bool
	elapsed   time.Duration
}

type call struct {
	side               side
	name               string
	iterations, layout int
	duet               int // its number, or 0
}

// cost is what a call does. By default an operation takes 1 µs, and makes 100 allocations of 4096 bytes in all.
type cost struct {
	seconds, untimed float64 // in all
	asleep           float64 // the part of the time
	workers          float64 // which a duet puts on one core
	bytes, allocs    float64 // an operation
	metrics          map[string]float64
	processed        int64
	err              error
}

type formula func(call, *cost)

type fakeFunction struct {
	version byte
	runs    func(iterations int) int
}

// steady is a function that runs so often in each operation, besides some setup.
func steady(version byte, runs int) fakeFunction {
	return fakeFunction{version, func(iterations int) int { return 777 + runs*iterations }}
}

type fakeRunner struct {
	*fake
	side   side
	layout int
	factor float64 // the luck of its process; 0 if there is none
}

func (r *fakeRunner) Run(_ context.Context, name string, iterations int) (gotest.Measurement, error) {
	return r.run(call{side: r.side, name: name, iterations: iterations, layout: r.layout})
}

func (r *fakeRunner) run(c call) (gotest.Measurement, error) {
	if r.factor == 0 {
		r.factor, r.alive[r.side] = math.Exp(r.luck*r.random.NormFloat64()), true
		r.processes++
		r.elapsed += r.setup
	}
	r.calls = append(r.calls, c)
	m, err := r.measure(c, r.factor)
	r.elapsed += m.Elapsed + 100*time.Microsecond
	return m, err
}

type fakePart struct {
	*fakeRunner
	call
}

func (r *fakeRunner) Prepare(_ context.Context, name string, iterations int) (gotest.Part, error) {
	r.parts++
	return &fakePart{r, call{side: r.side, name: name, iterations: iterations, layout: r.layout, duet: (r.parts + 1) / 2}}, nil
}

func (*fakePart) Confine(gotest.Core) error           { return nil }
func (*fakePart) Start()                              {}
func (p *fakePart) Wait() (gotest.Measurement, error) { return p.run(p.call) }

func (r *fakeRunner) Close() { r.factor, r.alive[r.side] = 0, false }

func (f *fake) measure(c call, factor float64) (gotest.Measurement, error) {
	n := float64(c.iterations)
	paid := cost{seconds: 1e-6 * n, bytes: 4096, allocs: 100, workers: 1, metrics: map[string]float64{}}
	if f.formula != nil {
		f.formula(c, &paid)
	}
	if factor *= math.Exp(f.noise * f.random.NormFloat64()); f.noise > 0 && f.random.IntN(10) == 0 {
		factor *= 1 + 2*f.random.Float64()
	}
	timed := time.Duration(paid.seconds * factor * 1e9)
	processor, untimed := time.Duration(float64(timed)*paid.workers*(1-paid.asleep)), time.Duration(paid.untimed*1e9)
	if c.duet > 0 {
		timed = processor
	}
	return gotest.Measurement{
		Iterations: c.iterations, Procs: 8, Timed: timed, Elapsed: timed + untimed, Processor: processor + untimed,
		Bytes: uint64(paid.bytes * n), Allocs: uint64(paid.allocs * n), Metrics: paid.metrics, Processed: paid.processed,
	}, paid.err
}

func (f *fake) start(_ context.Context, _ string, l layouts) (paired.Processes, error) {
	return paired.Processes{&fakeRunner{f, base, l[base], 0}, &fakeRunner{f, head, l[head], 0}}, nil
}

func (f *fake) canShuffle() bool { return true }

func (f *fake) count(_ context.Context, _ compare.ID, iterations int) (counts [2]work.Counts, _ error) {
	for _, s := range sides {
		f.elapsed += f.countTakes
		counts[s] = work.Counts{Iterations: iterations, Functions: map[string]work.Blocks{}}
		for name, function := range f.work[s] {
			if name == "StopTimer" {
				counts[s].Stops = function.runs(iterations)
				continue
			}
			counts[s].Functions[name] = work.Blocks{Digest: source.Digest{1, function.version}, Runs: []int{function.runs(iterations)}}
		}
	}
	return counts, nil
}

func (f *fake) profile(context.Context, compare.ID, int, work.Rates) (work.Shares, error) {
	return f.shares, nil
}

func (f *fake) clock() time.Duration { return f.elapsed }

func (f *fake) building() time.Duration { return f.buildsTake }

func (f *fake) try(t *testing.T) (*compare.Report, error) {
	f.random, f.options.Threshold = rand.New(rand.NewPCG(f.seed, 1)), 5
	declared := benchfmt.UnitMetadataMap{{Unit: "states/op", Key: "assume"}: {Value: "exact"}}
	var all []*evidence
	for i := range max(1, f.benchmarks) {
		e := &evidence{found: found{id: compare.ID{Benchmark: fmt.Sprint("Benchmark", i)}}, rules: rules{f.options, declared}}
		for _, s := range sides {
			e.first[s], _ = f.measure(call{side: s, name: e.id.Benchmark, iterations: 1}, 1)
		}
		if all = append(all, e); f.prepare != nil {
			f.prepare(&e.found)
		}
	}
	report := compare.NewReport("base", "head", 5)
	_, err := examine(t.Context(), f, all, f.options, report)
	return report, err
}

func (f *fake) judge(t *testing.T) *compare.Report {
	t.Helper()
	report, err := f.try(t)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// findings lists the rows that are not unchanged.
func findings(report *compare.Report) string {
	var found []string
	for _, row := range report.Rows {
		if row.Verdict != compare.Unchanged {
			found = append(found, row.Unit+" "+string(row.Verdict))
		}
	}
	return strings.Join(found, ", ")
}

// headTakes scales the time of the head.
func headTakes(factor float64) formula {
	return when(inHead, func(_ call, paid *cost) { paid.seconds *= factor })
}

func operationTakes(seconds float64) formula {
	return func(c call, paid *cost) { paid.seconds = seconds * float64(c.iterations) }
}

func inHead(c call) bool { return c.side == head }

func named(name string) func(call) bool { return func(c call) bool { return c.name == name } }

func when(applies func(call) bool, f formula) formula {
	return func(c call, paid *cost) {
		if applies(c) {
			f(c, paid)
		}
	}
}

func all(formulas ...formula) formula {
	return func(c call, paid *cost) {
		for _, f := range formulas {
			f(c, paid)
		}
	}
}

// reports gives a unit one value in the base and another in the head.
func reports(unit string, before, after float64) formula {
	return func(c call, paid *cost) { paid.metrics[unit] = [2]float64{before, after}[c.side] }
}

func allocates(before, after float64) formula {
	return func(c call, paid *cost) { paid.allocs = [2]float64{before, after}[c.side] }
}

func takesBytes(before, after float64) formula {
	return func(c call, paid *cost) { paid.bytes = [2]float64{before, after}[c.side] }
}
