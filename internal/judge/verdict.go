package judge

import (
	"context"
	"errors"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/judge/lang"
	"example.com/solvebench/verify"
)

// setVerdict turns a failure into a verdict. Before is what the process had answered until then.
func (s *session) setVerdict(ctx context.Context, failure *verify.Failure, before []Call) {
	s.Failure, s.Verdict = failure, WrongAnswer
	if fault, ok := errors.AsType[*lang.Fault](failure.Err); ok {
		s.Fault, s.Verdict = fault, Verdict(fault.Kind)
	}
	switch {
	case failure.Kind == verify.Hang && len(before) > 0 && s.quickAfresh(ctx, failure.Input):
		s.Verdict = StateKept
		for _, call := range before {
			failure.Before = append(failure.Before, call.Input)
		}
	case failure.Kind == verify.KeptState && s.steadyAfresh(ctx, failure):
		s.Verdict = StateKept
	case failure.Kind == verify.KeptState, failure.Kind == verify.Inconsistent:
		failure.Before = nil
		s.note("it does not always fail on this input: look for randomness, or memory that was never set")
	}
	s.Replay = s.replay()
	if !s.Game.WithinLeetCode(failure.Input) {
		s.note("this input lies beyond LeetCode's limits")
	}
	if s.program.Hint != "" && (s.Verdict == WrongAnswer || s.Verdict == Crash) {
		s.note(s.program.Hint)
	}
	if s.Language == "" && failure.Got != nil && !lang.IsAnswer(s.Game, failure.Got.Answer) {
		s.note("a command's stdout is for answers; print all else to stderr, or start its line with #")
	}
}

// quickAfresh reports whether a fresh process quickly answers a case that ran into the time limit.
func (s *session) quickAfresh(ctx context.Context, in impl.Input) bool {
	const farWithin = 20 // so far within the limit that no noise explains it
	quick := s.options.Limits.Time / farWithin
	ctx, cancel := context.WithTimeout(ctx, quick+time.Second)
	defer cancel()
	s.program.Reset()
	reply, err := s.program.Call(ctx, in, 1)
	return err == nil && reply.Elapsed < quick
}

// steadyAfresh reports whether a failing input passes in several fresh processes. One is not enough to
// show kept state, since a solution that guesses also passes now and then.
func (s *session) steadyAfresh(ctx context.Context, failure *verify.Failure) bool {
	const tries = 8
	end := time.Now().Add(s.budget(confirmShare))
	for try := 0; try < tries && time.Now().Before(end); try++ {
		s.program.Reset()
		reply, err := s.program.Call(ctx, failure.Input, 1)
		if err != nil || failure.Got != nil && reply.Answer == failure.Got.Answer {
			return false
		}
	}
	return true
}
