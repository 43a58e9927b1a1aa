package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/input"
	"example.com/solvebench/internal/problem/oracle"
)

// observation is one call and its result.
type observation struct {
	in         impl.Input
	result     impl.Result
	priorCalls int // the length of the history before the call
}

// call runs the solver on a copy of the input, and checks everything but the answer.
func (c checker) call(in impl.Input, s setting) (observation, *Failure) {
	return c.callOnCopy(in, slices.Clone(in), s)
}

// callOnCopy is like call, for several calls that share one copy.
func (c checker) callOnCopy(in, copied impl.Input, s setting) (observation, *Failure) {
	priorCalls := len(c.history)
	if c.solver.Reset != nil {
		c.history = append(c.history, in)
		c.ctx = c.runCtx // it gets one call at a time, so a deadline must not leave one running
	}
	result, failure := c.callBy(&c.caller, in, copied, s)
	if failure != nil {
		failure.priorCalls = priorCalls
	}
	c.answersOnly = c.answersOnly || !result.HasValue()
	return observation{in, result, priorCalls}, failure
}

// callBy changes nothing in the run, so goroutines with callers of their own may use it at once.
func (c checker) callBy(caller *oracle.Caller, in, copied impl.Input, s setting) (impl.Result, *Failure) {
	solver, timeout := c.solverIn(s), c.options.Timeout
	if timeout <= 0 {
		cost, _ := budget.Default().Admit(solver, in)
		timeout = oracle.Patience(cost)
	}
	result, err := caller.CallWithin(c.ctx, timeout, solver, copied, impl.Options{Threads: s.threads})
	if err != nil {
		return result, failedCall(c.solver.Name, in, err)
	}
	if !slices.Equal(copied, in) {
		err := fmt.Errorf("the call left it as %s", input.Brief(c.game, copied))
		return result, &Failure{Kind: ChangedInput, Solver: c.solver.Name, Input: in, Err: err}
	}
	return result, nil
}

func failedCall(solver string, in impl.Input, err error) *Failure {
	kind := Crash
	if errors.Is(err, context.DeadlineExceeded) {
		kind = Hang
	}
	return &Failure{Kind: kind, Solver: solver, Input: in, Err: err}
}

func (c checker) reset() {
	if c.solver.Reset != nil {
		c.solver.Reset()
		c.history = nil
	}
}
