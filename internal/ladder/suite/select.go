// Package suite runs the ladder of the games. The names of games, solvers and inputs go in, as a
// [Selection]. Its [Plan] times the solvers with package bench, and holds their states against the
// recorded counts. A [Job] verifies the solvers first, and hands the samples to package ladder for the
// tables and the page. It can also keep a baseline, and run the gate against it.
package suite

import (
	"errors"
	"slices"
	"strings"

	"example.com/solvebench/bench"
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/bench/workload"
	"example.com/solvebench/internal/problem/budget"
)

// Selection is what a user asks to have timed.
type Selection struct {
	Games []impl.Game
	// Own is an input of the user's. With neither it nor Inputs, each game's default inputs are timed.
	Own    *bench.Workload
	Inputs []string
	// Solvers may also name the solvers of extra benchmarks, and planted faults. With none, the whole ladder is timed.
	Solvers []string

	Limits                 budget.Budget // of one call
	TimeGiven, MemoryGiven bool          // whether the user set those limits
}

// UnusedSolverError names solvers that were selected, and that no workload has.
type UnusedSolverError []string

func (e UnusedSolverError) Error() string { return e[0] + " takes none of the named inputs" }

// Plan is a selection with its workloads. Its Games are those that have one.
type Plan struct {
	Selection
	Workloads []bench.Workload
	Recorded  Counts // if not nil, the states to hold a run against
}

// Plan finds the workloads that the selection stands for.
func (s Selection) Plan() (*Plan, error) {
	workloads, err := s.inputs()
	if err != nil {
		return nil, err
	}
	unused := slices.Clone(s.Solvers)
	for i, w := range workloads {
		workloads[i].Only = s.Solvers
		known := slices.Clone(w.Game.Faults)
		if slices.ContainsFunc(known, s.names) {
			workloads[i].Solvers = slices.Concat(w.Game.Solvers, w.Game.Faults)
		}
		for _, named := range workload.Named(w.Game, w.ID) {
			known = append(known, named.Solvers...)
		}
		for _, solver := range known {
			unused = slices.DeleteFunc(unused, func(name string) bool { return name == solver.Name })
		}
	}
	if len(unused) > 0 {
		return nil, UnusedSolverError(unused)
	}
	s.Games = slices.DeleteFunc(slices.Clone(s.Games), func(game impl.Game) bool {
		return !slices.ContainsFunc(workloads, func(w bench.Workload) bool { return w.Game.Name == game.Name })
	})
	return &Plan{Selection: s, Workloads: workloads}, nil
}

// names reports whether the user named a solver.
func (s Selection) names(solver impl.Solver) bool { return slices.Contains(s.Solvers, solver.Name) }

// inputs returns a workload for each input, with no solvers chosen yet.
func (s Selection) inputs() ([]bench.Workload, error) {
	var workloads []bench.Workload
	if s.Own != nil {
		workloads = append(workloads, *s.Own)
	} else if len(s.Inputs) == 0 {
		for _, game := range s.Games {
			for _, id := range workload.DefaultIDs(game) {
				workloads = append(workloads, bench.Workload{Game: game, ID: id})
			}
		}
	}
	for _, id := range s.Inputs {
		named, err := s.named(strings.TrimSpace(id))
		if err != nil {
			return nil, err
		}
		workloads = append(workloads, named...)
	}
	return workloads, nil
}

// named finds an input in every game that has one of that name.
func (s Selection) named(id string) ([]bench.Workload, error) {
	var (
		named    []bench.Workload
		problems []string
	)
	for _, game := range s.Games {
		if _, err := workload.Named(game, id)[0].Input(); err == nil {
			named = append(named, bench.Workload{Game: game, ID: id})
		} else if !slices.Contains(problems, err.Error()) {
			problems = append(problems, err.Error())
		}
	}
	if len(named) == 0 {
		return nil, errors.New(strings.Join(problems, "\n  "))
	}
	return named, nil
}

// RaiseLimitIfNamed lets a call take longer where the user asked for that very solver and input.
func (p *Plan) RaiseLimitIfNamed() {
	if len(p.Solvers) > 0 && (len(p.Inputs) > 0 || p.Own != nil) && !p.TimeGiven {
		p.Limits.Time = budget.Default().Time
	}
}
