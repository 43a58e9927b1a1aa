package verify

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"example.com/solvebench/impl"
)

// Shrinking settles for what it has after this many tries. A try of a history replays many calls.
const (
	shrinkTries  = 5000
	historyTries = 200
)

// diagnose confirms a failure, if there is one, and makes it as small as it can. Retry repeats
// the check that found it on any input.
func (c *checker) diagnose(failure *Failure, retry func(impl.Input) *Failure) *Failure {
	if failure == nil || failure.Kind == Hang || c.ctx.Err() != nil {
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

// shrink has gopter walk the game's simpler inputs for as long as they fail in the same way.
func (c *checker) shrink(failure *Failure, retry func(impl.Input) *Failure) *Failure {
	triesLeft, end := shrinkTries, c.shrinkEnd()
	spent := func() bool { return triesLeft <= 0 || passed(end) || c.ctx.Err() != nil }
	if failure.Kind == Hang {
		return failure
	}
	var stops []func()
	simpler := func(value any) gopter.Shrink {
		next, stop := iter.Pull(c.game.Checks.Shrink(value.(impl.Input)))
		stops = append(stops, stop)
		return func() (any, bool) {
			in, more := next()
			return in, more && !spent()
		}
	}
	start := func(*gopter.GenParameters) *gopter.GenResult { return gopter.NewGenResult(failure.Input, simpler) }
	parameters := gopter.DefaultTestParametersWithSeed(0)
	parameters.MinSuccessfulTests = 1
	prop.ForAll(func(in impl.Input) bool {
		if slices.Equal(in, failure.Input) {
			return false
		}
		if !c.inScope(in) || !c.affords(in, c.plan.hard) {
			return true
		}
		triesLeft--
		again := c.retryAfresh(in, retry)
		if again != nil && again.Kind == Hang {
			triesLeft = 0
		}
		if again == nil || again.Kind != failure.Kind && (failure.Kind != BrokenLaw || again.Kind != WrongAnswer) {
			return true
		}
		if again.Kind != failure.Kind { // a law has led to a plain wrong answer
			again, triesLeft = c.shrink(again, c.try), 0
		}
		failure = again
		return false
	}, gopter.Gen(start)).Check(parameters)
	for _, stop := range stops {
		stop()
	}
	return failure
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
