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

// shrink moves to the first simpler input that fails in the same way, until there is none or its
// time is spent.
func (c *checker) shrink(failure *Failure, retry func(impl.Input) *Failure) *Failure {
	end, triesLeft, workLeft := c.shrinkEnd(), shrinkTries, shrinkWork
	defer c.endCallsAt(end)()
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
				failure, retry, moved = again, c.try, true
			default:
				continue
			}
			break
		}
	}
	return failure
}

// panicSite tells one crash from another. Shrinking that followed any crash could leave a real
// fault for an input that the solver was never meant to take.
func (f *Failure) panicSite() string {
	if panicked, ok := errors.AsType[*oracle.Panic](f.Err); ok {
		return panicked.Site
	}
	return ""
}

// shrinkEnd is when to settle for the input reached so far.
func (c *checker) shrinkEnd() time.Time {
	if c.timed() {
		return time.Now().Add(c.options.TimeBudget / 2)
	}
	return time.Now().Add(shrinkTime)
}

// endCallsAt cancels calls and second opinions at a deadline, until the function that it returns is
// called. A solver with Reset gets one call at a time, so its call is never left running.
func (c *checker) endCallsAt(end time.Time) (restore func()) {
	outer := c.ctx
	ctx, cancel := context.WithDeadline(outer, end)
	c.ctx = ctx
	if c.solver.Reset == nil {
		c.callCtx = ctx
	}
	return func() {
		cancel()
		c.ctx, c.callCtx = outer, outer
	}
}

// retryAfresh pays for a Reset only to confirm a failure.
func (c *checker) retryAfresh(in impl.Input, retry func(impl.Input) *Failure) *Failure {
	failure := retry(in)
	if failure == nil || failure.Kind == Hang || c.solver.Reset == nil {
		return failure
	}
	c.reset()
	return retry(in)
}
