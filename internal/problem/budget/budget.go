// Package budget decides, before anything runs, whether a solver may take an input and which
// solver should. It uses estimates at a fixed speed, so every machine decides alike.
package budget

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
)

// Budget is the most that one call may be estimated to need.
type Budget struct {
	Time  time.Duration // a step counts as a nanosecond
	Bytes uint64
}

// Default is the budget of a command whose user has not set one.
func Default() Budget {
	return Budget{Time: time.Minute, Bytes: 4 << 30}
}

// Of is the default budget with another time.
func Of(limit time.Duration) Budget {
	return Budget{Time: limit, Bytes: Default().Bytes}
}

// Cost is the costliest call within the budget.
func (b Budget) Cost() impl.Cost {
	return impl.Cost{Steps: float64(b.Time), Bytes: float64(b.Bytes)}
}

// UpTo is the budget that admits a cost, with the default for any part that is zero.
func UpTo(most impl.Cost) Budget {
	return Budget{
		Time:  cmp.Or(time.Duration(min(most.Steps, 1<<62)), Default().Time),
		Bytes: cmp.Or(uint64(most.Bytes), Default().Bytes),
	}
}

// Refusal says why a solver does not take an input.
type Refusal struct {
	Reason string // a predicate, as in "needs about 8.0 GiB, over the limit of 4.0 GiB"
	Flag   string // the flag that raises the limit, or empty if none would help
}

func (r *Refusal) Error() string { return r.Reason }

// Admit returns the estimated cost of a valid input, or a [*Refusal].
func (b Budget) Admit(solver impl.Solver, in impl.Input) (impl.Cost, error) {
	if solver.Cost == nil {
		return impl.Cost{}, nil
	}
	cost, err := solver.Cost(in)
	switch {
	case err != nil:
		return cost, &Refusal{Reason: err.Error()}
	case cost.Bytes > float64(b.Bytes):
		return cost, over(display.Bytes(cost.Bytes), display.Bytes(float64(b.Bytes)), "--memory-limit")
	case cost.Steps > float64(b.Time):
		return cost, over(display.Seconds(cost.Steps/1e9), display.Seconds(b.Time.Seconds()), "--time-limit")
	}
	return cost, nil
}

func over(need, limit, flag string) error {
	if !strings.HasPrefix(need, "over") {
		need = "about " + need
	}
	return &Refusal{Reason: fmt.Sprintf("needs %s; the limit is %s", need, limit), Flag: flag}
}

// Allows tells whether [Budget.Admit] would.
func (b Budget) Allows(solver impl.Solver, in impl.Input) bool {
	_, err := b.Admit(solver, in)
	return err == nil
}

// Require is [Budget.Admit] with an error that tells the user what to do instead.
func (b Budget) Require(game impl.Game, solver impl.Solver, in impl.Input) error {
	_, err := b.Admit(solver, in)
	if err == nil {
		return nil
	}
	if other, otherErr := b.Choose(game, in); otherErr == nil {
		return fmt.Errorf("%s; --impl %s can take this input", explain(solver, err), other.Name)
	}
	return fmt.Errorf("%s; no other solver can take this input within the limits", explain(solver, err))
}

func explain(solver impl.Solver, err error) string {
	if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.Flag != "" {
		return fmt.Sprintf("%s %v (%s raises it)", solver.Name, err, refusal.Flag)
	}
	return fmt.Sprintf("%s %v", solver.Name, err)
}

// Choose returns the best solver that takes the input and gives the value: the highest on the
// ladder, unless a lower one saves a noticeable time.
func (b Budget) Choose(game impl.Game, in impl.Input) (impl.Solver, error) {
	const unnoticed = float64(time.Millisecond)
	var (
		best      impl.Solver
		bestSteps float64
		refusals  []string
	)
	for _, solver := range slices.Backward(game.Solvers) {
		if solver.AnswerOnly {
			continue
		}
		cost, err := b.Admit(solver, in)
		if err != nil {
			refusals = append(refusals, explain(solver, err))
		} else if best.Solve == nil || cost.Steps+unnoticed < bestSteps {
			best, bestSteps = solver, cost.Steps
		}
	}
	if best.Solve == nil {
		return best, fmt.Errorf("no solver can take this input:\n  %s", strings.Join(refusals[:min(2, len(refusals))], "\n  "))
	}
	return best, nil
}
