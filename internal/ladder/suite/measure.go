package suite

import (
	"context"
	"errors"
	"slices"

	"example.com/solvebench/bench"
	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/bench/workload"
)

// errAllLeftOut says that no solver was even tried.
var errAllLeftOut = errors.New("nothing was timed: every solver was left out; choose another with --impl, " +
	"or raise --time-limit or --memory-limit")

// Measurement is the results of a plan. It is also their JSON form.
type Measurement struct {
	Benchmarks []Benchmark `json:"benchmarks,omitempty"`
	// Counts is set if no solver failed, and the states were held against recorded ones.
	Counts *CountChanges `json:"counts,omitempty"`

	bench.Results `json:"-"`
	Failures      []string `json:"-"` // the text of each different one

	states Counts // with 0 for a solver that does not count them, or that should not have been left out
}

// Benchmark is one solver on one input.
type Benchmark struct {
	Name    string `json:"name"`
	Game    string `json:"game"`
	Input   string `json:"input"`
	Impl    string `json:"impl"`
	Threads int    `json:"threads"`
	LeftOut string `json:"left_out,omitempty"`
	Failure string `json:"failure,omitempty"`

	States    int64    `json:"states,omitempty"`
	Confirmed bool     `json:"confirmed"`
	Samples   []Sample `json:"samples,omitempty"`

	extra bool // it times no solver of the game
}

// Sample is the average of N calls in a row.
type Sample struct {
	N           int     `json:"iterations"`
	Nanoseconds float64 `json:"ns_per_op"`
	Bytes       uint64  `json:"bytes_per_op"`
	Allocs      uint64  `json:"allocs_per_op"`
}

// Measure confirms each solver's result, and times it unless the options say otherwise.
func (p *Plan) Measure(ctx context.Context, options bench.Options) (m Measurement, err error) {
	options.MaxCost = p.Limits.Cost()
	if m.Results, err = bench.Run(ctx, p.Workloads, options); err != nil {
		return m, err
	}
	m.states = Counts{}
	for _, ladder := range m.Ladders {
		for _, rung := range ladder.Rungs {
			m.add(ladder, rung)
			// Under limits of the user's, it is no news that a solver is left out.
			if rung.LeftOut == "" || !p.TimeGiven && !p.MemoryGiven {
				name := benchfile.SolverName{Benchmark: ladder.Benchmark, Game: ladder.Game, Input: ladder.Input, Solver: rung.Solver}.String()
				m.states[name] = max(m.states[name], rung.Result.States)
			}
		}
	}
	if !slices.ContainsFunc(m.Benchmarks, func(b Benchmark) bool { return b.LeftOut == "" }) {
		return m, errAllLeftOut
	}
	if p.Recorded != nil && m.Failures == nil {
		m.Counts = new(p.Recorded.Compare(m.states))
	}
	return m, nil
}

// add lists a rung, timed or not, and its failures.
func (m *Measurement) add(ladder bench.Ladder, rung bench.Rung) {
	b := Benchmark{
		Name: "Benchmark" + rung.Name, Game: ladder.Game, Input: ladder.Input, Impl: rung.Solver, Threads: rung.Threads,
		LeftOut: rung.LeftOut, States: rung.Result.States, Confirmed: rung.Confirmed, extra: ladder.Benchmark != workload.Solve,
	}
	if rung.Failure != nil {
		b.Failure = rung.Failure.Error()
	}
	for _, taken := range rung.Samples {
		b.Samples = append(b.Samples, Sample(taken))
	}
	m.Benchmarks = append(m.Benchmarks, b)
	for _, failure := range []error{rung.Failure, rung.OtherFailure} {
		if failure != nil && !slices.Contains(m.Failures, failure.Error()) {
			m.Failures = append(m.Failures, failure.Error())
		}
	}
}

// Accept records the states of a measurement. It drops the counts of benchmarks that no longer exist
// only if complete is set, and the limits were the usual ones.
func (p *Plan) Accept(m Measurement, complete bool) {
	if complete && !p.TimeGiven && !p.MemoryGiven {
		clear(p.Recorded)
	}
	p.Recorded.Accept(m.states)
}

// timed returns the benchmarks of the games' solvers that have samples.
func (m Measurement) timed() []Benchmark {
	return slices.DeleteFunc(slices.Clone(m.Benchmarks), func(b Benchmark) bool { return b.extra || len(b.Samples) == 0 })
}
