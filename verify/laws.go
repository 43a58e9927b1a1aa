package verify

import (
	"fmt"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
)

// checkLaws holds one given input to every law.
func (c *checker) checkLaws(in impl.Input) *Failure {
	const k = 3
	cost, _ := budget.Default().Admit(c.solver, in)
	for _, law := range c.game.Checks.Laws {
		if failure, _ := c.checkLaw(law, in, k, time.Duration(2*cost.Steps)+time.Millisecond); failure != nil {
			return failure
		}
	}
	return nil
}

// checkLaw returns false if the law could not ask the solver anything within limit.
func (c *checker) checkLaw(law impl.Law, in impl.Input, k int64, limit time.Duration) (*Failure, bool) {
	failure, asked := c.tryLaw(law, in, k, limit)
	retry := c.try
	if failure != nil && failure.Kind == BrokenLaw {
		retry = func(in impl.Input) *Failure {
			failure, _ := c.tryLaw(law, in, k, limit)
			return failure
		}
	}
	return c.diagnose(failure, retry), asked
}

func (c *checker) tryLaw(law impl.Law, in impl.Input, k int64, limit time.Duration) (*Failure, bool) {
	var (
		calls   []observation
		failure *Failure
	)
	priorCalls := len(c.history)
	err := law.Check(in, k, func(asked impl.Input) (result impl.Result, ok bool) {
		if failure != nil || !c.inScope(asked) || !c.affords(asked, limit) {
			return result, false
		}
		result, failure = c.call(asked, impl.Options{})
		c.noteReach(&c.report.Reach.Laws, asked)
		calls = append(calls, observation{asked, result, len(c.history) - 1})
		return result, failure == nil
	})
	if failure != nil || err == nil {
		return failure, len(calls) > 0
	}
	// A wrong answer is easier to act on than a contradiction between two.
	for _, call := range calls {
		if wrong := c.judge(call.in, call.result, call.priorCalls); wrong != nil {
			return wrong, true
		}
	}
	return &Failure{
		Kind: BrokenLaw, Solver: c.solver.Name, Input: in, priorCalls: priorCalls,
		Err: fmt.Errorf("%s: %w", law.Name, err),
	}, true
}
