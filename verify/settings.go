package verify

import (
	"errors"
	"fmt"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/oracle"
)

// setting is one way to call the solver.
type setting struct {
	variant *impl.Solver // nil for the solver itself
	threads int
}

// threadCounts is the order in which they are tried. Odd counts come early, since they divide
// nothing evenly.
func threadCounts() []int { return []int{1, 3, 2, 5, 4, 7, 8, 6} }

func onThreads(counts ...int) []setting {
	settings := make([]setting, len(counts))
	for i, threads := range counts {
		settings[i] = setting{threads: threads}
	}
	return settings
}

func (s setting) isPlain() bool { return s.variant == nil && s.threads <= 1 }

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

func (c *checker) solverIn(s setting) impl.Solver {
	if s.variant != nil {
		return *s.variant
	}
	return c.solver
}

// checkIn counts a case for each setting of one input. It reports whether to go on.
func (c *checker) checkIn(layer *Layer, in impl.Input, settings []setting) bool {
	failure, calls := c.tryIn(in, settings)
	layer.Cases += calls
	if failure == nil {
		return c.ctx.Err() == nil
	}
	failed, retry := settings[calls-1], c.try
	if failure.Kind == Inconsistent { // it takes both calls to show
		retry = c.retryIn(setting{failed.variant, settings[firstOfVariant(settings, failed)].threads}, failed)
	} else if !failed.isPlain() && (failure.Kind == Hang || c.try(in) == nil) {
		retry = c.retryIn(failed)
	} else {
		failure.setting = setting{}
	}
	layer.Failure = c.diagnose(failure, retry)
	return false
}

func firstOfVariant(settings []setting, like setting) (i int) {
	for settings[i].variant != like.variant {
		i++
	}
	return i
}

func (c *checker) retryIn(settings ...setting) func(impl.Input) *Failure {
	return func(in impl.Input) *Failure {
		if !budget.Of(c.plan.hard).Allows(c.solverIn(settings[0]), in) {
			return nil
		}
		failure, _ := c.tryIn(in, settings)
		return failure
	}
}

// tryIn calls the solver in each setting until one fails, and returns how many calls it made.
// Every result must be right, and within one variant the states must not depend on the threads.
func (c *checker) tryIn(in impl.Input, settings []setting) (*Failure, int) {
	results := make([]impl.Result, len(settings))
	for i, s := range settings {
		result, failure := c.callIn(s, in)
		results[i] = result
		first := firstOfVariant(settings, s)
		// The oracle is the costly part, so it sees only a result that is new.
		if failure == nil && (i == 0 || !oracle.Agree(c.game, in, result, results[0])) {
			failure = c.judge(in, result, len(c.history)-1)
		}
		if failure == nil && result != results[first] {
			failure = inconsistency(observation{in: in, result: results[first]}, result, "its call "+settings[first].String())
			failure.Solver, failure.priorCalls = c.solver.Name, len(c.history)-1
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

// inconsistency describes a result that differs from an earlier one.
func inconsistency(seen observation, result impl.Result, witness string) *Failure {
	failure := &Failure{Kind: Inconsistent, Input: seen.in, Got: &result, Want: &seen.result, Witness: witness}
	if result.States != seen.result.States {
		failure.Err = fmt.Errorf("it counted %d states, not %d", result.States, seen.result.States)
	} else {
		failure.Err = errors.New("its result changed")
	}
	return failure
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
