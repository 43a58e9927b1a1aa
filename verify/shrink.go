package verify

import (
	"context"
	"errors"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/oracle"
)

const (
	// shrinkTries bounds the shrinking of small inputs.
	shrinkTries = 5000
	// shrinkWork bounds that of large ones. It is an estimate, so every machine stops at the same input.
	shrinkWork = 3 * time.Second
	// shrinkTime is the deadline for a solver that is far slower than its estimate, or has none.
	shrinkTime = 10 * time.Second
)

// A trial repeats, on any input, the check that found a failure.
type trial func(checker, impl.Input) *Failure

// diagnose confirms a failure, if there is one, makes it as small as it can, and explains it.
func (c checker) diagnose(failure *Failure, retry trial) *Failure {
	if failure == nil || failure.Kind == Hang || c.undiagnosed || c.ctx.Err() != nil {
		return c.explain(failure) // every try of a hang would cost a whole timeout
	}
	before := c.history[:min(failure.priorCalls, len(c.history))]
	c.reset()
	if confirmed := retry(c, failure.Input); confirmed != nil {
		return c.explain(c.shrink(confirmed, retry))
	}
	if c.solver.Reset != nil {
		if kept := c.shrinkHistory(before, failure.Input, retry); kept != nil {
			return c.explain(kept)
		}
	}
	failure.Kind = Inconsistent
	failure.Err = errors.Join(failure.Err, errors.New("the same call then passed"))
	return c.explain(failure)
}

// shrink moves to the first simpler input that fails in the same way, until there is none or its
// time is spent.
func (c checker) shrink(failure *Failure, retry trial) *Failure {
	var cancel context.CancelFunc
	c.ctx, cancel = context.WithDeadline(c.ctx, c.shrinkEnd())
	defer cancel()
	triesLeft, workLeft := shrinkTries, shrinkWork
	for moved := failure.Kind != Hang; moved; {
		moved = false
		for in := range c.game.Checks.Shrink(failure.Input) {
			if workLeft -= time.Duration(stepsPerNumber * len(in)); triesLeft == 0 || workLeft < 0 || c.ctx.Err() != nil {
				break
			}
			if !c.inScope(in) {
				continue
			}
			cost, err := budget.Of(c.plan.hard).Admit(c.solver, in)
			if err != nil {
				continue
			}
			triesLeft, workLeft = triesLeft-1, workLeft-time.Duration(cost.Steps)
			switch again := c.retryAfresh(in, retry); {
			case again == nil || c.ctx.Err() != nil:
				continue
			case again.Kind == Hang: // every further try might cost a whole timeout
			case again.Kind == failure.Kind && again.panicSite() == failure.panicSite():
				failure, moved = again, true
			case failure.Kind == BrokenLaw && again.Kind == WrongAnswer: // which is easier to act on
				failure, retry, moved = again, checker.try, true
			default:
				continue
			}
			break
		}
	}
	return failure
}

// panicSite returns the line that panicked, if one did. Shrinking that followed any crash could
// leave a real fault for an input that the solver was never meant to take.
func (f *Failure) panicSite() string {
	if panicked, ok := errors.AsType[*oracle.Panic](f.Err); ok {
		return panicked.Site
	}
	return ""
}

// shrinkEnd returns when to settle for the input reached so far.
func (c checker) shrinkEnd() time.Time {
	if c.timed() {
		return time.Now().Add(c.options.TimeBudget / 2)
	}
	return time.Now().Add(shrinkTime)
}

// retryAfresh confirms a failure after a Reset. A pass needs none, which saves most of them.
func (c checker) retryAfresh(in impl.Input, retry trial) *Failure {
	failure := retry(c, in)
	if failure == nil || failure.Kind == Hang || c.solver.Reset == nil {
		return failure
	}
	c.reset()
	return retry(c, in)
}
