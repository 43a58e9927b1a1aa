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
	// Settings, if set, lets a refusal tell the user what to change.
	Settings Settings
}

// Settings are the names by which a user raises each limit, and chooses another solver.
type Settings struct{ Time, Memory, Solver string }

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
	Reason     string // to follow the solver's name, as in "needs about 8.0 GiB; the limit is 4.0 GiB"
	OverBudget bool   // false if no budget would be enough
	Flag       string // the setting that raises the limit, if there is one
}

func (r *Refusal) Error() string { return r.Reason }

// IsOverBudget reports whether err is a refusal that a larger budget would lift.
func IsOverBudget(err error) bool {
	refusal, ok := errors.AsType[*Refusal](err)
	return ok && refusal.OverBudget
}

// Explain returns the words that follow the solver's name in a refusal, with the setting that would lift it.
func Explain(err error) string {
	if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.Flag != "" {
		return fmt.Sprintf("%v (%s raises it)", err, refusal.Flag)
	}
	return err.Error()
}

// Check returns a [*Refusal] unless the results of an [Estimate] are within the budget.
func (b Budget) Check(cost impl.Cost, refused error) error {
	switch {
	case refused != nil:
		return &Refusal{Reason: refused.Error()}
	case cost.Bytes > float64(b.Bytes):
		return over(display.Bytes(cost.Bytes), display.Bytes(float64(b.Bytes)), b.Settings.Memory)
	case cost.Steps > float64(b.Time):
		return over(display.Seconds(cost.Steps/1e9), display.Seconds(b.Time.Seconds()), b.Settings.Time)
	}
	return nil
}

func over(need, limit, setting string) error {
	if !strings.HasPrefix(need, "over") {
		need = "about " + need
	}
	return &Refusal{Reason: fmt.Sprintf("needs %s; the limit is %s", need, limit), OverBudget: true, Flag: setting}
}

// Takes returns a [*Refusal] unless the solver may be given a valid input of the game.
func (b Budget) Takes(game impl.Game, solver impl.Solver, in impl.Input) error {
	return b.Check(EstimateOf(game, solver)(in))
}

// Admit returns the estimated cost of a valid input, or a [*Refusal]. Unlike [Budget.Takes], it
// leaves it to the caller to keep a solver without an estimate within LeetCode's limits.
func (b Budget) Admit(solver impl.Solver, in impl.Input) (impl.Cost, error) {
	if !HasEstimate(solver) {
		return impl.Cost{}, nil
	}
	cost, err := solver.Cost(in)
	return cost, b.Check(cost, err)
}

// Allows reports whether [Budget.Admit] admits the input.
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
		choice := strings.TrimSpace(b.Settings.Solver + " " + other.Name)
		return fmt.Errorf("%s %s; %s can take this input", solver.Name, Explain(err), choice)
	}
	return fmt.Errorf("%s %s; no other solver can take this input within the limits", solver.Name, Explain(err))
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
			refusals = append(refusals, solver.Name+" "+Explain(err))
		} else if best.Solve == nil || cost.Steps+unnoticed < bestSteps {
			best, bestSteps = solver, cost.Steps
		}
	}
	if best.Solve == nil {
		return best, fmt.Errorf("no solver can take this input:\n  %s", strings.Join(refusals[:min(2, len(refusals))], "\n  "))
	}
	return best, nil
}
