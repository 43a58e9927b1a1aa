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

func (c *checker) call(in impl.Input, options impl.Options) (impl.Result, *Failure) {
	return c.callIn(setting{threads: options.Threads}, in)
}

// callIn is [checker.callConcurrently] that keeps the history.
func (c *checker) callIn(s setting, in impl.Input) (impl.Result, *Failure) {
	if c.solver.Reset != nil {
		c.history = append(c.history, in)
	}
	result, failure := c.callConcurrently(c.solverIn(s), in, impl.Options{Threads: s.threads})
	if failure != nil {
		failure.priorCalls = len(c.history) - 1
	}
	c.answersOnly = c.answersOnly || !result.HasValue()
	return result, failure
}

// callConcurrently runs the solver or a variant on a copy of the input, and checks all but the answer.
func (c *checker) callConcurrently(solver impl.Solver, in impl.Input, options impl.Options) (impl.Result, *Failure) {
	timeout := c.options.Timeout
	if timeout <= 0 {
		cost, _ := budget.Default().Admit(solver, in)
		timeout = oracle.Patience(cost)
	}
	copied := slices.Clone(in)
	result, err := oracle.CallWithin(c.callCtx, timeout, solver, copied, options)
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
