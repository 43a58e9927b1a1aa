package verify

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/oracle"
)

// setting is one way to call the solver. The zero value is a plain call.
type setting struct {
	variant *impl.Solver // nil for the solver itself
	threads int
}

// threadCounts is the order in which they are tried. Odd counts come early, since they divide
// nothing evenly.
var threadCounts = []int{1, 3, 2, 5, 4, 7, 8, 6}

func onThreads(counts ...int) []setting {
	settings := make([]setting, len(counts))
	for i, threads := range counts {
		settings[i] = setting{threads: threads}
	}
	return settings
}

func (s setting) isPlain() bool { return s.variant == nil && s.threads <= 1 }

func (s setting) hasVariantOf(other setting) bool { return s.variant == other.variant }

func (s setting) String() string {
	var parts []string
	if s.variant != nil {
		parts = append(parts, fmt.Sprintf("as its variant %q", s.variant.Name))
	}
	if s.threads > 1 || s.variant == nil {
		parts = append(parts, fmt.Sprintf("with Threads = %d", s.threads))
	}
	return strings.Join(parts, ", ")
}

func (c checker) solverIn(s setting) impl.Solver {
	if s.variant != nil {
		return *s.variant
	}
	return c.solver
}

// checkIn tries one input in each setting, counts a case for each, and records a failure in the layer.
func (c checker) checkIn(in impl.Input, settings []setting) {
	failure, calls := c.tryIn(in, settings)
	c.layer.Cases += calls
	if failure == nil {
		return
	}
	failed, retry := settings[calls-1], trial(checker.try)
	switch {
	case failure.Kind == Inconsistent: // it takes both calls to show
		retry = trialIn(settings[slices.IndexFunc(settings, failed.hasVariantOf)], failed)
	case !failed.isPlain() && (failure.Kind == Hang || c.try(in) == nil):
		retry = trialIn(failed)
	default:
		failure.setting = setting{}
	}
	c.layer.Failure = c.diagnose(failure, retry)
}

func trialIn(settings ...setting) trial {
	return func(c checker, in impl.Input) *Failure {
		if !budget.Of(c.plan.hard).Allows(c.solverIn(settings[0]), in) {
			return nil
		}
		failure, _ := c.tryIn(in, settings)
		return failure
	}
}

// tryIn calls the solver in each setting until one fails, and returns how many calls it made.
// Every result must be right, and within one variant the states must not depend on the threads.
func (c checker) tryIn(in impl.Input, settings []setting) (*Failure, int) {
	calls, copied := make([]observation, len(settings)), slices.Clone(in)
	for i, s := range settings {
		seen, failure := c.callOnCopy(in, copied, s)
		calls[i] = seen
		// The oracle is the costly part, so it sees only a result that is new.
		if failure == nil && (i == 0 || !oracle.Agree(c.game, in, seen.result, calls[0].result)) {
			failure = c.judge(seen)
		}
		if first := slices.IndexFunc(settings, s.hasVariantOf); failure == nil && seen.result != calls[first].result {
			failure = c.inconsistency(calls[first], seen.result, "its call "+settings[first].String())
			failure.priorCalls = seen.priorCalls
		}
		if failure != nil {
			failure.setting = s
			return failure, i + 1
		}
		if s.threads > 1 && s.variant == nil && c.game.Size(in) > c.report.Reach.Threaded && c.oracle.Covers(c.solver.Name, in) {
			c.noteReach(&c.report.Reach.Threaded, in)
		}
	}
	return nil, len(settings)
}

// inconsistency returns the failure of a result that differs from an earlier one.
func (c checker) inconsistency(earlier observation, result impl.Result, witness string) *Failure {
	err := errors.New("its result changed")
	if result.States != earlier.result.States {
		err = fmt.Errorf("it counted %d states, not %d", result.States, earlier.result.States)
	}
	return &Failure{Kind: Inconsistent, Solver: c.solver.Name, Input: earlier.in, Got: &result, Want: &earlier.result, Witness: witness, Err: err}
}

// nameSetting says in the cause how the solver must be called to fail.
func (f *Failure) nameSetting() {
	switch {
	case f.setting.isPlain():
	case f.Err != nil:
		f.Err = fmt.Errorf("%v, %w", f.setting, f.Err)
	case f.setting.variant == nil && f.Kind == WrongAnswer:
		f.Kind, f.Err = Inconsistent, fmt.Errorf("%v, its result changed", f.setting)
	default:
		f.Err = fmt.Errorf("it is wrong %v", f.setting)
	}
}
