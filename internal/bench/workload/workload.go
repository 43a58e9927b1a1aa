// Package workload lists what gets timed, and checks each solver before it is. A game and the name of
// an input go in. A [Checked] call comes out, whose result the minimax or another solver has confirmed.
// The bench and profile commands and `go test -bench` all go through it, so they agree on names,
// inputs and checks. They then time the same loop, which only calls the solver and compares the
// result: validation, copying and deadlines would swamp a solver of 3 ns.
package workload

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/problem/budget"
)

// Solve is the benchmark of a game's solvers. A game may have extra benchmarks under other names.
const Solve = "Solve"

// These environment variables adjust `go test -bench`.
const (
	InputsVariable    = "SOLVEBENCH_INPUTS"     // as --input
	TimeLimitVariable = "SOLVEBENCH_TIME_LIMIT" // as --time-limit
	// CheckedVariable is 1 if the solvers have just been checked. A comparison starts dozens of
	// processes, and would spend half its time on checking them again in each.
	CheckedVariable = "SOLVEBENCH_CHECKED"
)

// DefaultBudget returns the limits of one timed call. Past them, six samples would take many seconds.
func DefaultBudget() budget.Budget { return budget.Of(time.Second) }

// Workload is one input and the solvers to time on it.
type Workload struct {
	Benchmark string
	Game      impl.Game
	ID        string
	Solvers   []impl.Solver
	// Input builds the input when first called, since a long row takes a while.
	Input func() (impl.Input, error)
}

// Name returns the name of a solver's benchmark, without the leading "Benchmark".
func (w Workload) Name(solver string) string {
	return benchfile.SolverName{Benchmark: w.Benchmark, Game: w.Game.Name, Input: w.ID, Solver: solver}.String()
}

// DefaultIDs names the inputs of a game that are timed unless others are asked for.
func DefaultIDs(game impl.Game) []string {
	return slices.Concat(game.Workloads.Default, game.Workloads.DefaultExtra)
}

// Named returns the workloads that an input's name stands for: the game's solvers, an extra
// benchmark, or both. A bad name shows when Input is called.
func Named(game impl.Game, id string) []Workload {
	solve := Workload{Solve, game, id, game.Solvers, sync.OnceValues(func() (impl.Input, error) {
		in, err := game.Workloads.Input(id)
		if err == nil {
			err = game.Validate(in)
		}
		return in, err
	})}
	if game.Workloads.Extra == nil {
		return []Workload{solve}
	}
	extra, ok := game.Workloads.Extra(id)
	switch {
	case !ok:
		return []Workload{solve}
	case extra.Input == nil:
		return []Workload{solve, {extra.Name, game, id, extra.Solvers, solve.Input}}
	}
	return []Workload{{extra.Name, game, id, extra.Solvers, Fixed(extra.Input)}}
}

// Fixed returns the Input of a workload whose input is at hand.
func Fixed(in impl.Input) func() (impl.Input, error) {
	return func() (impl.Input, error) { return in, nil }
}

var unsafeInName = lazy.Regexp(`[^A-Za-z0-9._]+`)

// FileID names a user's input in a way that the benchmark format and file systems allow.
func FileID(path string) string {
	if path == "-" {
		return "stdin"
	}
	return fmt.Sprintf("file-%.40s", unsafeInName().ReplaceAllString(filepath.Base(path), "_"))
}
