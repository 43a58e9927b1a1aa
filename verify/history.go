package verify

import (
	"cmp"
	"slices"
	"time"

	"example.com/solvebench/impl"
)

// historyTries bounds the shrinking of a list of earlier calls, each try of which replays many.
const historyTries = 200

// shrinkHistory returns the failure of in after as few of the earlier calls as it can find, or nil
// if it passes even after all of them.
func (c checker) shrinkHistory(before []impl.Input, in impl.Input, retry trial) *Failure {
	end := c.shrinkEnd()
	failsAfter := func(calls []impl.Input) *Failure {
		c.reset()
		for _, call := range calls {
			c.call(call, setting{})
		}
		return retry(c, in)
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
		for start := 0; start < len(before) && len(before) > 1 && triesLeft > 0 && time.Now().Before(end); triesLeft-- {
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
