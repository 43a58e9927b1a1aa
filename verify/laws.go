package verify

import (
	"fmt"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
)

// checkLaws holds one given input to every law.
func (c checker) checkLaws(in impl.Input) *Failure {
	const k = 3
	cost, _ := budget.Default().Admit(c.solver, in)
	for _, law := range c.game.Checks.Laws {
		if failure, _ := c.checkLaw(law, in, k, time.Duration(2*cost.Steps)+time.Millisecond); failure != nil {
			return failure
		}
	}
	return nil
}

// checkLaw returns the diagnosed failure, and whether the law could ask the solver anything within limit.
func (c checker) checkLaw(law impl.Law, in impl.Input, k int64, limit time.Duration) (*Failure, bool) {
	failure, asked := c.tryLaw(law, in, k, limit)
	retry := checker.try
	if failure != nil && failure.Kind == BrokenLaw {
		retry = func(c checker, in impl.Input) *Failure {
			failure, _ := c.tryLaw(law, in, k, limit)
			return failure
		}
	}
	return c.diagnose(failure, retry), asked
}

func (c checker) tryLaw(law impl.Law, in impl.Input, k int64, limit time.Duration) (failure *Failure, asked bool) {
	var calls []observation
	priorCalls := len(c.history)
	err := law.Check(in, k, func(derived impl.Input) (impl.Result, bool) {
		if failure != nil || !c.inScope(derived) || !c.affords(derived, limit) {
			return impl.Result{}, false
		}
		var seen observation
		seen, failure = c.call(derived, setting{})
		c.noteReach(&c.report.Reach.Laws, derived)
		calls = append(calls, seen)
		return seen.result, failure == nil
	})
	if failure != nil || err == nil {
		return failure, len(calls) > 0
	}
	// A wrong answer is easier to act on than a contradiction between two.
	for _, seen := range calls {
		if wrong := c.judge(seen); wrong != nil {
			return wrong, true
		}
	}
	return &Failure{
		Kind: BrokenLaw, Solver: c.solver.Name, Input: in, priorCalls: priorCalls,
		Err: fmt.Errorf("%s: %w", law.Name, err),
	}, true
}
