package verify

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"example.com/solvebench/impl"
)

// historyTries bounds the shrinking of a list of earlier calls, each try of which replays many.
const historyTries = 200

// diagnose confirms a failure, if there is one, and makes it as small as it can. Retry repeats
// the check that found it on any input.
func (c *checker) diagnose(failure *Failure, retry func(impl.Input) *Failure) *Failure {
	if failure == nil || failure.Kind == Hang || c.undiagnosed || c.ctx.Err() != nil {
		return c.explain(failure) // every try of a hang would cost a whole timeout
	}
	before := c.history[:min(max(failure.priorCalls, 0), len(c.history))]
	c.reset()
	if confirmed := retry(failure.Input); confirmed != nil {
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

// shrinkHistory finds a few of the earlier calls after which in fails, or returns nil.
func (c *checker) shrinkHistory(before []impl.Input, in impl.Input, retry func(impl.Input) *Failure) *Failure {
	end := c.shrinkEnd()
	failsAfter := func(calls []impl.Input) *Failure {
		c.reset()
		for _, call := range calls {
			c.call(call, impl.Options{})
		}
		return retry(in)
	}
	var failure *Failure
	for recent := 1; failure == nil; recent *= 4 {
		calls := before[max(0, len(before)-recent):]
		if failure = failsAfter(calls); failure != nil {
			before = calls
		} else if len(calls) == len(before) || c.ctx.Err() != nil {
			return nil
		}
	}
	triesLeft := historyTries
	for cut := (len(before) + 1) / 2; cut > 0; cut /= 2 {
		for start := 0; start < len(before) && len(before) > 1 && triesLeft > 0 && !passed(end); triesLeft-- {
			fewer := slices.Concat(before[:start], before[min(start+cut, len(before)):])
			again := failsAfter(fewer)
			if again != nil {
				before = fewer
			} else {
				start += cut
			}
			failure = cmp.Or(again, failure)
		}
	}
	failure.Kind, failure.Before = KeptState, before
	return failure
}

func passed(deadline time.Time) bool {
	return !deadline.IsZero() && time.Now().After(deadline)
}
