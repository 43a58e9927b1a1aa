// Package suite chooses the workloads of a benchmark run from the names that a user gives, and
// writes the run's results for people and for programs. Package bench does the timing.
package suite

import (
	"errors"
	"slices"
	"strings"

	"example.com/solvebench/bench"
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/bench/workload"
)

// Selection is what a user asks to have timed.
type Selection struct {
	Games []impl.Game
	// Own is an input of the user's. With neither it nor Inputs, each game's default inputs are timed.
	Own    *bench.Workload
	Inputs []string
	// Solvers may also name the solvers of extra benchmarks, and planted faults. With none, the whole ladder is timed.
	Solvers []string
}

// Workloads returns what the selection stands for, and the named solvers that no workload has.
func (s Selection) Workloads() (workloads []bench.Workload, unused []string, err error) {
	if workloads, err = s.inputs(); err != nil {
		return nil, nil, err
	}
	unused = slices.Clone(s.Solvers)
	for i, w := range workloads {
		workloads[i].Only = s.Solvers
		known := slices.Clone(w.Game.Faults)
		if slices.ContainsFunc(known, func(fault impl.Solver) bool { return slices.Contains(s.Solvers, fault.Name) }) {
			workloads[i].Solvers = slices.Concat(w.Game.Solvers, w.Game.Faults)
		}
		for _, named := range workload.Named(w.Game, w.ID) {
			known = append(known, named.Solvers...)
		}
		for _, solver := range known {
			unused = slices.DeleteFunc(unused, func(name string) bool { return name == solver.Name })
		}
	}
	return workloads, unused, nil
}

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

// Rungs returns the number of solvers on all the workloads, some of which a run may leave out.
func Rungs(workloads []bench.Workload) (rungs int) {
	for _, w := range workloads {
		if len(w.Only) > 0 {
			rungs += len(w.Only)
		} else {
			rungs += len(w.Game.Solvers)
		}
	}
	return rungs
}
