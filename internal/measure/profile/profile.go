// Package profile checks a solver, profiles the loop that its benchmark times, and reads back where
// the cost lies.
package profile

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/measure/workload"
	"example.com/solvebench/internal/problem/budget"
)

// Options say what to profile.
type Options struct {
	Game   impl.Game
	Solver impl.Solver
	// InputName names one of the game's inputs, or labels Input. Without either, the solver's
	// costliest default workload is taken.
	InputName string
	Input     impl.Input
	Mode      Mode
	Time      time.Duration // for which to keep calling the solver
	Threads   int
	Limits    budget.Budget
	Dir       string // for the files
}

// WrongError says that a solver failed its checks, and so was not profiled.
type WrongError struct{ error }

// Run profiles the solver and writes the pprof file. Only one may run at a time.
func Run(ctx context.Context, options Options) (Report, error) {
	w, err := options.workload()
	if err != nil {
		return Report{}, err
	}
	solver := options.Solver
	path := filepath.Join(options.Dir, fmt.Sprintf("%s_%s_%s.%s.pprof", w.Game.Name, solver.Name, w.ID, options.Mode))
	if err := files.CheckWritable(path); err != nil {
		return Report{}, err
	}
	if err := workload.Screen(ctx, w.Game, solver); err != nil {
		return Report{}, WrongError{err}
	}
	checked, err := w.Check(ctx, solver, impl.Options{Threads: options.Threads}, options.Limits)
	if err != nil {
		return Report{}, WrongError{err}
	}
	calls, err := checked.Calibrate(ctx, checked.Elapsed, options.Time)
	if err != nil {
		return Report{}, WrongError{err}
	}
	recorded, err := record(ctx, checked.Call, calls, options.Mode)
	if err != nil {
		return Report{}, err
	}
	return Report{
		Game: w.Game.Name, Impl: solver.Name, Input: w.ID, Mode: options.Mode, File: path,
		Calls: calls, Total: recorded.Total, Functions: append([]Function{}, recorded.Functions...),
	}, files.Write(path, recorded.Data)
}

func (o Options) workload() (w workload.Workload, err error) {
	name, in := o.InputName, o.Input
	switch {
	case in != nil:
	case name != "":
		in, err = o.Game.Workloads.Input(name)
	default:
		name, in, err = costliestWorkload(o.Game, o.Solver)
	}
	if err != nil {
		return w, err
	}
	w = workload.Workload{Benchmark: workload.Solve, Game: o.Game, ID: name, Input: workload.Fixed(in)}
	return w, o.Limits.Require(o.Game, o.Solver, in)
}

func costliestWorkload(game impl.Game, solver impl.Solver) (name string, costliest impl.Input, err error) {
	most := -1.0
	for _, id := range game.Workloads.Default {
		in, err := game.Workloads.Input(id)
		if err != nil {
			return "", nil, err
		}
		if cost, refusal := workload.DefaultBudget().Admit(solver, in); refusal == nil && cost.Steps > most {
			name, costliest, most = id, in, cost.Steps
		}
	}
	if costliest == nil {
		return "", nil, errors.New("the solver takes no default workload; name an input with --input")
	}
	return name, costliest, nil
}
