// Package profile shows where a solver spends its time or memory. A solver and an input go in. The
// solver is checked, and the loop that its benchmark times runs under Go's profiler. A [Report] of the
// costliest functions and lines comes out, with a pprof file and a flame graph.
package profile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/base/stacks"
	"example.com/solvebench/internal/bench/workload"
	"example.com/solvebench/internal/problem/budget"
)

// Options say what to profile.
type Options struct {
	Game   impl.Game
	Solver impl.Solver
	// Against, if set, is a second solver whose profile is subtracted, call for call.
	Against *impl.Solver
	// InputName names one of the game's inputs, or labels Input. Without either, the solver's
	// costliest default workload is taken.
	InputName string
	Input     impl.Input
	InputFile string // from which Input was read, so that no output replaces it
	Verified  bool   // the solver has just been verified, which makes the quick checks needless
	Mode      Mode
	Time      time.Duration // for which to keep calling the solver
	Threads   int
	Limits    budget.Budget
	Dir       string // for the files
}

// WrongError says that a solver failed its checks, and so was not profiled.
type WrongError struct{ error }

// Run profiles the solver, and writes the pprof file and the flame graph. Only one may run at a time.
func Run(ctx context.Context, options Options) (Report, error) {
	w, err := options.workload()
	if err != nil {
		return Report{}, err
	}
	stem := filepath.Join(options.Dir, fmt.Sprintf("%s_%s_%s.%s", w.Game.Name, options.Solver.Name, w.ID, options.Mode))
	path, flamePath, otherPath := stem+".pprof", stem+".html", ""
	if options.Against != nil {
		stem += ".against-" + options.Against.Name
		flamePath, otherPath = stem+".html", stem+".pprof"
	}
	if err := files.CheckOutputs([]string{options.InputFile}, path, flamePath, otherPath); err != nil {
		return Report{}, err
	}
	recordings, err := options.recordAll(ctx, w)
	if err != nil {
		return Report{}, err
	}
	own := recordings[0]
	report := Report{Game: w.Game.Name, Impl: options.Solver.Name, Input: w.ID, Mode: options.Mode, File: path, Flame: flamePath}
	report.summarise(own)
	graph := stacks.FlameGraph{
		Title: fmt.Sprintf("%s %s: %s", report.Game, report.Input, report.Impl), Format: options.Mode.format,
		Profile: stacks.FlameProfile{Name: report.Impl, Stacks: stacks.Scale(own.stacks(), 1/float64(own.calls)), Locate: locate},
	}
	if options.Against != nil {
		other := recordings[1]
		graph.Title += " against " + options.Against.Name
		graph.Baseline = &stacks.FlameProfile{Name: options.Against.Name, Stacks: stacks.Scale(other.stacks(), 1/float64(other.calls)), Locate: locate}
		report.Against = compare(graph.Profile, *graph.Baseline, otherPath)
		report.Warning = cmp.Or(report.Warning, other.warning())
		err = files.Save(ctx, otherPath, other.scaledTo(own.calls).file())
	}
	graph.Summary, graph.Warning = report.oneCall(), report.Warning
	graph.Focus, graph.Findings = report.finding()
	page, pageErr := graph.Page()
	return report, errors.Join(err, pageErr, files.Save(ctx, path, own.file()), files.Save(ctx, flamePath, page))
}

func (o Options) solvers() []impl.Solver {
	if o.Against == nil {
		return []impl.Solver{o.Solver}
	}
	return []impl.Solver{o.Solver, *o.Against}
}

// recordAll checks and profiles each solver.
func (o Options) recordAll(ctx context.Context, w workload.Workload) (recordings []recording, err error) {
	for i, solver := range o.solvers() {
		if !o.Verified {
			if err := workload.Screen(ctx, w.Game, solver); err != nil {
				return nil, WrongError{err}
			}
		}
		checked, err := w.Check(ctx, solver, impl.Options{Threads: o.Threads}, o.Limits)
		if err != nil {
			return nil, WrongError{err}
		}
		plan, err := checked.Calibrate(ctx, checked.Elapsed, o.Time)
		if err != nil {
			return nil, WrongError{err}
		}
		recorded, err := record(ctx, checked.Call, plan.Calls, o.Mode)
		if err == nil && i > 0 && o.Mode == Memory {
			err = recorded.subtract(recordings[0])
		}
		if err != nil {
			return nil, err
		}
		recordings = append(recordings, recorded)
	}
	return recordings, nil
}

// workload returns the input to profile, which every solver must take within the limits.
func (o Options) workload() (w workload.Workload, err error) {
	name, in := o.InputName, o.Input
	switch {
	case in != nil:
	case name != "":
		in, err = o.Game.Workloads.Input(name)
	default:
		name, in, err = costliestWorkload(o.Game, o.solvers())
	}
	if err != nil {
		return w, err
	}
	w = workload.Workload{Benchmark: workload.Solve, Game: o.Game, ID: name, Input: workload.Fixed(in)}
	for _, solver := range o.solvers() {
		err = cmp.Or(err, o.Limits.Require(o.Game, solver, in))
	}
	return w, err
}

// costliestWorkload returns the default workload that costs the first solver most, of those that all take.
func costliestWorkload(game impl.Game, solvers []impl.Solver) (name string, costliest impl.Input, err error) {
	most := -1.0
	for _, id := range game.Workloads.Default {
		in, err := game.Workloads.Input(id)
		if err != nil {
			return "", nil, err
		}
		limits := workload.DefaultBudget()
		if cost, refusal := limits.Admit(solvers[0], in); refusal == nil && cost.Steps > most && limits.Allows(solvers[len(solvers)-1], in) {
			name, costliest, most = id, in, cost.Steps
		}
	}
	if costliest == nil {
		return "", nil, errors.New("the solver takes no default workload; name an input with --input")
	}
	return name, costliest, nil
}
