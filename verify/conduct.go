package verify

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
)

// conduct checks that a result, states included, depends on the input alone. That the input is
// left unchanged is checked on every call of every layer.
func (c *checker) conduct(layer *Layer) error {
	var first []observation
	r, size := newRand(c.seedFor(layer.Name)), c.reach(c.plan.drawn)
	if !budget.HasEstimate(c.solver) {
		size = c.referenceReach() // with no estimate, only small inputs are known to be cheap
	}
	for draws := 0; draws < c.plan.draws && len(first) < c.plan.draws/8 && !c.outOfTime(layer); draws++ {
		in := c.draw(r, 1, size)
		if in == nil || !c.affords(in, 2*c.plan.drawn) {
			continue
		}
		layer.Cases++
		result, failure := c.call(in, impl.Options{})
		if layer.Failure = c.diagnose(failure, c.try); layer.Failure != nil {
			return nil
		}
		first = append(first, observation{in, result, len(c.history) - 1})
	}
	if layer.Failure = c.repeat(layer, first); layer.Failure != nil {
		return nil
	}
	layer.Coverage = "repeated after other calls"
	if c.solver.Reset == nil {
		layer.Failure = c.repeatConcurrently(layer, first)
		layer.Coverage += " and called concurrently"
	}
	return nil
}

// observation is one call and its result.
type observation struct {
	in         impl.Input
	result     impl.Result
	priorCalls int
}

func (c *checker) repeat(layer *Layer, first []observation) *Failure {
	for i, seen := range slices.Backward(first) {
		if c.outOfTime(layer) {
			break
		}
		layer.Cases++
		threads := 1 + i%3
		result, failure := c.call(seen.in, impl.Options{Threads: threads})
		if failure == nil && result == seen.result {
			continue
		}
		if failure == nil {
			failure = cmp.Or(c.judge(seen.in, result, len(c.history)-1), c.judge(seen.in, seen.result, seen.priorCalls))
		}
		if failure == nil || threads > 1 && c.solver.Reset == nil {
			return c.differs(seen, result, failure, fmt.Sprintf("after other calls, with Threads = %d", threads))
		}
		return c.diagnose(failure, c.try)
	}
	return nil
}

func (c *checker) repeatConcurrently(layer *Layer, first []observation) *Failure {
	const callers = 4
	failures := make([]*Failure, callers)
	var group sync.WaitGroup
	for caller := range callers {
		group.Go(func() {
			for i := range first {
				seen := first[(i+caller*len(first)/callers)%len(first)]
				if result, failure := c.callConcurrently(c.solver, seen.in, impl.Options{}); failure != nil || result != seen.result {
					failures[caller] = c.differs(seen, result, failure, "among concurrent calls")
					return
				}
			}
		})
	}
	group.Wait()
	layer.Cases += callers * len(first)
	return cmp.Or(failures...)
}

// differs reports a call that did not repeat an earlier one.
func (c *checker) differs(seen observation, result impl.Result, cause *Failure, when string) *Failure {
	failure := inconsistency(seen, result, "its own first call")
	joint := ","
	if cause != nil && cause.Err != nil {
		failure.Got, failure.Err, joint = nil, cause.Err, ":"
	}
	failure.Solver, failure.Err = c.solver.Name, fmt.Errorf("%s%s %w", when, joint, failure.Err)
	return c.explain(failure)
}
