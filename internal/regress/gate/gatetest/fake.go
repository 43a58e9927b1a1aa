// Package gatetest makes up a line of commits and a noisy machine to time them on, so that
// bisect and history can be tried hundreds of times in a second.
package gatetest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
	"example.com/solvebench/internal/regress/gate"
)

// Package is that of every benchmark.
const Package = "example.com/m"

// Benchmark is the truth about one benchmark at one commit.
type Benchmark struct {
	Seconds, Allocs float64
	code, own       int     // versions of the code under test, and of the benchmark itself
	layout          float64 // the logarithm of a bias that stays with one version of the code
}

// State is the truth about one commit.
type State struct {
	Benchmarks map[string]Benchmark
	Broken     bool // it does not build
	Hangs      bool // one of its benchmarks does
	world      *World
}

// Edit changes the code that a benchmark runs, and multiplies its time by factor.
func (s *State) Edit(name string, factor float64) {
	b := s.Benchmarks[name]
	s.world.versions++
	b.Seconds, b.code, b.layout = b.Seconds*factor, s.world.versions, s.world.Layout*s.world.random.NormFloat64()
	s.Benchmarks[name] = b
}

// EditItself is [State.Edit] for the benchmark's own source.
func (s *State) EditItself(name string, factor float64) {
	s.Edit(name, factor)
	b := s.Benchmarks[name]
	b.own++
	s.Benchmarks[name] = b
}

// Allocate changes the code so that it makes count allocations.
func (s *State) Allocate(name string, count float64) {
	s.Edit(name, 1)
	b := s.Benchmarks[name]
	b.Allocs = count
	s.Benchmarks[name] = b
}

// Rename gives a benchmark another name.
func (s *State) Rename(from, to string) {
	s.Benchmarks[to] = s.Benchmarks[from]
	delete(s.Benchmarks, from)
}

// World is a repository and an engine.
type World struct {
	Line     []checkout.Commit
	Requests []gate.Request
	// Noise is the standard error of one comparison, and Layout that of the bias of one build.
	Noise, Layout float64
	// Wild is the share of estimates that are off by five times the noise, far outside their interval.
	Wild float64
	// Starved is how many of the next requests run out of budget before they time anything.
	Starved int
	// Unlucky are the sound commits that this machine fails to build.
	Unlucky []string
	// FailAt makes that request, counted from 1, end as an interrupted one does.
	FailAt int

	states   map[string]*State
	random   *rand.Rand
	versions int
}

// New returns a world whose one commit has the benchmarks, each of which takes a microsecond.
func New(seed uint64, benchmarks ...string) *World {
	w := &World{states: map[string]*State{"": {Benchmarks: map[string]Benchmark{}}}, random: rand.New(rand.NewPCG(seed, 1))}
	w.Noise = 0.005
	w.Commit("Start", func(s *State) {
		for _, name := range benchmarks {
			s.Benchmarks[name] = Benchmark{Seconds: 1e-6}
		}
	})
	return w
}

// Commit adds a commit to the line. A nil edit changes nothing that a benchmark runs.
func (w *World) Commit(subject string, edit func(*State)) checkout.Commit {
	commit := checkout.Commit{Hash: w.newHash(), Tree: w.newHash(), Subject: subject, Date: "2026-01-02T03:04:05Z"}
	parent := w.states[""]
	if len(w.Line) > 0 {
		commit.Parents = []string{w.Line[len(w.Line)-1].Hash}
		parent = w.states[commit.Parents[0]]
	}
	state := &State{Benchmarks: maps.Clone(parent.Benchmarks), world: w}
	if edit != nil {
		edit(state)
	}
	w.states[commit.Hash], w.Line = state, append(w.Line, commit)
	return commit
}

// Reword gives the commits from index on new hashes, as a rebase does that changes no file.
func (w *World) Reword(index int) {
	w.Line = slices.Clone(w.Line)
	for i := index; i < len(w.Line); i++ {
		state := w.states[w.Line[i].Hash]
		w.Line[i].Hash, w.Line[i].Parents = w.newHash(), []string{w.Line[i-1].Hash}
		w.states[w.Line[i].Hash] = state
	}
}

func (w *World) newHash() string {
	return fmt.Sprintf("%016x%016x%08x", w.random.Uint64(), w.random.Uint64(), w.random.Uint32())
}

// Resolve takes only whole hashes.
func (w *World) Resolve(_ context.Context, hash string) (string, error) { return hash, nil }

// Between is [checkout.Repository.Between].
func (w *World) Between(_ context.Context, from, to string) ([]checkout.Commit, error) {
	position := checkout.Positions(w.Line)
	if position[from] >= position[to] {
		return nil, nil
	}
	return w.Line[position[from] : position[to]+1], nil
}

// Waivers returns the trailers of each commit, whose subject stands for its whole message.
func (w *World) Waivers(_ context.Context, line []checkout.Commit) (map[string][]config.Waiver, []string, error) {
	waivers := map[string][]config.Waiver{}
	for _, commit := range line {
		waivers[commit.Hash], _ = config.ParseWaivers(commit.Hash, commit.Subject)
	}
	return waivers, nil, nil
}

// Compare is a [gate.Engine], with a threshold of 5%.
func (w *World) Compare(_ context.Context, request gate.Request) (*gate.Result, error) {
	if w.Requests = append(w.Requests, request); len(w.Requests) == w.FailAt {
		return nil, context.Canceled
	}
	for _, hash := range []string{request.Head, request.Base} {
		if w.states[hash].Broken {
			return nil, &gate.UnusableError{Commit: hash, Reason: "does not build", Err: errors.New("syntax error"), Fault: gate.SourceFault}
		}
		if w.states[hash].Hangs {
			return nil, &gate.UnusableError{Commit: hash, Reason: "has a benchmark that fails", Err: errors.New("no result"), Fault: gate.BenchmarkFault}
		}
		if slices.Contains(w.Unlucky, hash) {
			return nil, &gate.UnusableError{Commit: hash, Reason: "does not build", Err: errors.New("signal: killed")}
		}
	}
	base, head := w.states[request.Base].Benchmarks, w.states[request.Head].Benchmarks
	result := &gate.Result{Report: compare.NewReport(request.Base, request.Head, 5)}
	report := result.Report
	all := maps.Clone(base)
	maps.Copy(all, head)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		id := compare.ID{Package: Package, Benchmark: name}
		before, inBase := base[name]
		after, inHead := head[name]
		switch {
		case request.Only != nil && !slices.Contains(request.Only, id):
		case !inBase:
			report.Added = append(report.Added, id)
		case !inHead:
			report.Removed = append(report.Removed, id)
		default:
			rows := w.rows(id, before, after, request)
			report.Rows = append(report.Rows, rows...)
			result.Base = fmt.Appendf(result.Base, "%s\t1000\t%.0f ns/op\n", name, rows[0].Old*1e9)
			result.Head = fmt.Appendf(result.Head, "%s\t1000\t%.0f ns/op\n", name, rows[0].New*1e9)
		}
	}
	w.Starved = max(0, w.Starved-1)
	if len(report.Rows) == 0 {
		return nil, gate.ErrNothingToCompare
	}
	return result, nil
}

func (w *World) rows(id compare.ID, before, after Benchmark, request gate.Request) []compare.Row {
	// Each run is on a machine of its own, which takes up to twice as long as the fastest.
	seconds := before.Seconds * (1 + w.random.Float64())
	timing := compare.Row{ID: id, Unit: benchfile.Time, Verdict: compare.Unchanged, Old: seconds, New: seconds, OldSamples: 1, NewSamples: 1}
	allocs := compare.Row{ID: id, Unit: benchfile.Allocs, Verdict: compare.Unchanged, Old: before.Allocs, New: after.Allocs}
	if before.code == after.code && !request.TimeAll {
		return []compare.Row{{ID: id, Unit: benchfile.Time, Verdict: compare.Unchanged, SameCode: true}} // nothing runs
	}
	if w.Starved > 0 {
		timing.Verdict, timing.New, timing.Delta = compare.Inconclusive, 3*seconds, 200
		return []compare.Row{timing}
	}
	if allocs.Delta = compare.Change(allocs.Old, allocs.New); allocs.Delta != 0 {
		allocs.Verdict, _ = compare.DescribeUnit(allocs.Unit, nil).Judge(allocs.Delta)
	}
	noise := w.Noise
	if w.random.Float64() < w.Wild {
		noise *= 5
	}
	shift := math.Log(after.Seconds/before.Seconds) + after.layout - before.layout + noise*w.random.NormFloat64()
	percent := func(shift float64) compare.Percent { return compare.Change(1, math.Exp(shift)) }
	timing.New, timing.Delta, timing.OldSamples, timing.NewSamples = seconds*math.Exp(shift), percent(shift), 10, 10
	timing.Interval = &compare.Interval{Low: percent(shift - 1.96*w.Noise), High: percent(shift + 1.96*w.Noise)}
	switch {
	case request.EstimateOnly, timing.Interval.High < 5 && timing.Delta > -5:
	case before.own != after.own:
		timing.Verdict = compare.Inconclusive
	case timing.Delta.Size() > 5 && timing.Interval.IsPast(2.5):
		timing.Verdict, _ = compare.DescribeUnit(timing.Unit, nil).Judge(timing.Delta)
	default:
		timing.Verdict = compare.Inconclusive
	}
	if before.own != after.own {
		timing.OwnChanges, timing.Unlike = []string{id.Benchmark + " (m_test.go:5)"}, timing.Verdict == compare.Inconclusive
	}
	if request.Explain && timing.Verdict == compare.Regressed {
		timing.Why = &compare.Explanation{Unit: timing.Unit, Functions: []compare.Function{{Name: "m.Work", Edited: true, New: 2e-7}}}
	}
	return []compare.Row{timing, allocs}
}
