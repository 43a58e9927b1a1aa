package verify

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/oracle"
)

// conduct checks that a result, states included, depends on the input alone. That the input is
// left unchanged is checked on every call of every layer.
func (c checker) conduct() {
	var first []observation
	r, size := newRand(c.seedFor(c.layer.Name)), c.reach(c.plan.drawn)
	if !budget.HasEstimate(c.solver) {
		size = c.referenceReach() // with no estimate, only small inputs are known to be cheap
	}
	for draws := 0; draws < c.plan.draws && len(first) < c.plan.draws/8 && !c.outOfTime(); draws++ {
		in := c.draw(r, 1, size)
		if in == nil || !c.affords(in, 2*c.plan.drawn) {
			continue
		}
		c.layer.Cases++
		seen, failure := c.call(in, setting{})
		if c.layer.Failure = c.diagnose(failure, checker.try); c.stopped() {
			return
		}
		first = append(first, seen)
	}
	c.layer.Coverage = "repeated after other calls"
	if c.layer.Failure = c.repeat(first); !c.stopped() && c.solver.Reset == nil {
		c.layer.Failure = c.repeatConcurrently(first)
		c.layer.Coverage += " and called concurrently"
	}
}

// repeat makes the calls again in reverse order, on one to three threads.
func (c checker) repeat(first []observation) *Failure {
	for i, seen := range slices.Backward(first) {
		if c.outOfTime() {
			break
		}
		c.layer.Cases++
		threads := 1 + i%3
		again, failure := c.call(seen.in, setting{threads: threads})
		if failure == nil && again.result == seen.result {
			continue
		}
		if failure == nil {
			failure = cmp.Or(c.judge(again), c.judge(seen))
		}
		if failure == nil || threads > 1 && c.solver.Reset == nil {
			return c.differs(seen, again.result, failure, fmt.Sprintf("after other calls, with Threads = %d", threads))
		}
		return c.diagnose(failure, checker.try)
	}
	return nil
}

// repeatConcurrently makes the calls again from several goroutines, each starting at another place.
func (c checker) repeatConcurrently(first []observation) *Failure {
	const goroutines = 4
	failures := make([]*Failure, goroutines)
	var group sync.WaitGroup
	for g := range goroutines {
		group.Go(func() {
			var caller oracle.Caller
			defer caller.Close()
			for i := range first {
				seen := first[(i+g*len(first)/goroutines)%len(first)]
				if result, failure := c.callBy(&caller, seen.in, slices.Clone(seen.in), setting{}); failure != nil || result != seen.result {
					failures[g] = c.differs(seen, result, failure, "among concurrent calls")
					return
				}
			}
		})
	}
	group.Wait()
	c.layer.Cases += goroutines * len(first)
	return cmp.Or(failures...)
}

// differs returns the failure of a call that did not repeat an earlier one.
func (c checker) differs(seen observation, result impl.Result, cause *Failure, when string) *Failure {
	failure := c.inconsistency(seen, result, "its own first call")
	joint := ","
	if cause != nil && cause.Err != nil {
		failure.Got, failure.Err, joint = nil, cause.Err, ":"
	}
	failure.Err = fmt.Errorf("%s%s %w", when, joint, failure.Err)
	return c.explain(failure)
}
