package oracle

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"time"

	"example.com/solvebench/impl"
)

// Panic is the error of a solver that panicked.
type Panic struct {
	Cause string
	Site  string // as in " at dp.go:12", or empty
}

func (p *Panic) Error() string { return "panic: " + p.Cause + p.Site }

// Call runs a solver, and turns its panic into an error that names the line.
func Call(ctx context.Context, solver impl.Solver, in impl.Input, options impl.Options) (result impl.Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &Panic{fmt.Sprint(cause), panicSite()}
		}
	}()
	return solver.Solve(ctx, in, options)
}

// panicSite finds the first panic on the stack, since a deferred function may have raised it again.
func panicSite() string {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	site, panicking := "", false
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if frame.Function == "runtime.gopanic" {
			panicking = true
		} else if panicking && !strings.HasPrefix(frame.Function, "runtime.") {
			site = fmt.Sprintf(" at %s:%d", frame.File[strings.LastIndexByte(frame.File, '/')+1:], frame.Line)
			panicking = false
		}
	}
	return site
}

// Agree compares values where both results have one, and otherwise answers.
func Agree(game impl.Game, in impl.Input, a, b impl.Result) bool {
	if game.Scored && a.HasValue() && b.HasValue() {
		return a.Value == b.Value
	}
	return game.AnswerOf(in, a) == game.AnswerOf(in, b)
}

// CallWithin is [Call] that gives up after timeout, or once ctx ends, even on a solver that
// ignores its context. Such a solver is left running, as Go cannot stop it.
func CallWithin(ctx context.Context, timeout time.Duration, solver impl.Solver, in impl.Input, options impl.Options) (impl.Result, error) {
	var caller Caller
	defer caller.Close()
	return caller.CallWithin(ctx, timeout, solver, in, options)
}

// Caller makes one call at a time on a goroutine that it keeps, since starting a goroutine and
// growing its stack costs more than most small calls. The zero value is ready for use.
type Caller struct {
	requests chan request // nil while there is no goroutine
	replies  chan reply
	timer    *time.Timer
}

type request struct {
	ctx     context.Context
	solve   func(context.Context, impl.Input, impl.Options) (impl.Result, error)
	in      impl.Input
	options impl.Options
}

type reply struct {
	result impl.Result
	err    error
}

// CallWithin is like the function [CallWithin].
func (c *Caller) CallWithin(
	ctx context.Context, timeout time.Duration, solver impl.Solver, in impl.Input, options impl.Options,
) (impl.Result, error) {
	// The wait is cut into slices, so that a process that was suspended loses only one of them.
	const slices = 4
	if c.requests == nil {
		c.requests, c.replies, c.timer = make(chan request, 1), make(chan reply, 1), time.NewTimer(timeout)
		go serve(c.requests, c.replies)
	}
	callCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	c.requests <- request{callCtx, solver.Solve, in, options}
	for range slices {
		c.timer.Reset(timeout / slices)
		select {
		case r := <-c.replies:
			if r.err != nil && ctx.Err() != nil {
				return impl.Result{}, ctx.Err()
			}
			return r.result, r.err
		case <-ctx.Done():
			c.Close()
			return impl.Result{}, ctx.Err()
		case <-c.timer.C:
		}
	}
	c.Close()
	return impl.Result{}, hang(timeout)
}

// Close ends the goroutine, once any call on it has returned. A later call starts another.
func (c *Caller) Close() {
	if c.requests != nil {
		close(c.requests)
		c.requests = nil
	}
}

func serve(requests <-chan request, replies chan<- reply) {
	for r := range requests {
		result, err := Call(r.ctx, impl.Solver{Solve: r.solve}, r.in, r.options)
		replies <- reply{result, err}
	}
}

type hang time.Duration

func (h hang) Error() string {
	return fmt.Sprintf("no answer within %v", time.Duration(h).Round(time.Millisecond))
}
func (h hang) Unwrap() error { return context.DeadlineExceeded }

// Patience is how long to wait for a call of the given cost. It is so generous that a slow or
// crowded machine does not pass for a hang.
func Patience(cost impl.Cost) time.Duration {
	const year = float64(365 * 24 * time.Hour)
	return 30*time.Second + time.Duration(min(100*cost.Steps, year))
}
