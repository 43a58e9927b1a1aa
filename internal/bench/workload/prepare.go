package workload

import (
	"context"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/oracle"
)

// Checker makes every check that comes before a timing. The bench command and `go test -bench`
// both use it, so neither times a solver that the other would refuse.
type Checker struct {
	// Trusting is for a caller that has just made the checks in another process. One call then only
	// finds the result that each timed call must repeat.
	Trusting bool
	// Verified is for a caller that has just verified the solvers, which makes the quick checks needless.
	Verified bool

	limits   budget.Budget
	screened map[[2]string]error // by game and solver, since one solver runs many workloads
}

// NewChecker returns a Checker that leaves out calls past the limits.
func NewChecker(limits budget.Budget) *Checker {
	return &Checker{limits: limits, screened: map[[2]string]error{}}
}

// Prepare returns a call that may be timed. A [*budget.Refusal] means that the solver is left out
// of this workload. Unless ctx has ended, any other error means that it is wrong.
func (c *Checker) Prepare(ctx context.Context, w Workload, solver impl.Solver, threads int) (Checked, error) {
	in, err := w.Input()
	if err != nil {
		return Checked{}, err
	}
	if err := c.limits.Takes(w.Game, solver, in); err != nil {
		return Checked{}, err
	}
	if err := c.screen(ctx, w, solver); err != nil {
		return Checked{}, err
	}
	options := impl.Options{Threads: threads}
	if c.Trusting {
		reset(solver)
		start := time.Now()
		result, err := oracle.Call(ctx, solver, in, options)
		return Checked{Call: Call{Solver: solver, Input: in, Options: options, Want: result}, Elapsed: time.Since(start)}, err
	}
	return w.Check(ctx, solver, options, c.limits)
}

// screen runs the quick checks, once for each solver.
func (c *Checker) screen(ctx context.Context, w Workload, solver impl.Solver) error {
	if w.Benchmark != Solve || c.Trusting || c.Verified {
		return nil
	}
	key := [2]string{w.Game.Name, solver.Name}
	if _, done := c.screened[key]; !done {
		c.screened[key] = Screen(ctx, w.Game, solver)
	}
	return c.screened[key]
}
