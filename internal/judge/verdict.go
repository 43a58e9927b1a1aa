package judge

import (
	"context"
	"errors"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/judge/lang"
	"example.com/solvebench/verify"
)

// convict turns a failure into a verdict. Before is what the process had answered until then.
func (t *trial) convict(ctx context.Context, failure *verify.Failure, before []Call) {
	t.Failure, t.Verdict = failure, WrongAnswer
	if fault, ok := errors.AsType[*lang.Fault](failure.Err); ok {
		t.Fault, t.Verdict = fault, map[lang.Kind]Verdict{lang.Crash: Crash, lang.OutOfMemory: OutOfMemory,
			lang.TooSlow: TooSlow, lang.TooMuchOutput: TooMuchOutput}[fault.Kind]
	}
	switch {
	case failure.Kind == verify.Hang && len(before) > 0 && t.quickAfresh(ctx, failure.Input):
		t.Verdict = StateKept
		for _, call := range before {
			failure.Before = append(failure.Before, call.Input)
		}
	case failure.Kind == verify.KeptState && t.steadyAfresh(ctx, failure):
		t.Verdict = StateKept
	case failure.Kind == verify.KeptState, failure.Kind == verify.Inconsistent:
		failure.Before = nil
		t.note("it does not always fail on this input: look for randomness, or memory that was never set")
	}
	if !t.game.WithinLeetCode(failure.Input) {
		t.note("this input lies beyond LeetCode's limits")
	}
	if t.Language == "" && failure.Got != nil && !lang.IsAnswer(t.game, failure.Got.Answer) {
		t.note("a command's stdout is for answers; print all else to stderr, or start its line with #")
	}
}

// quickAfresh tells whether a case that ran into the limit is easy for a fresh process.
func (t *trial) quickAfresh(ctx context.Context, in impl.Input) bool {
	quick := t.options.Limits.Time / 20
	ctx, cancel := context.WithTimeout(ctx, quick+time.Second)
	defer cancel()
	t.program.Reset()
	reply, err := t.program.Call(ctx, in, 1)
	return err == nil && reply.Elapsed < quick
}

// steadyAfresh tells kept state from luck: a solution that guesses also passes now and then.
func (t *trial) steadyAfresh(ctx context.Context, failure *verify.Failure) bool {
	const tries = 8
	end := time.Now().Add(t.budget(0.25))
	for try := 0; try < tries && time.Now().Before(end); try++ {
		t.program.Reset()
		reply, err := t.program.Call(ctx, failure.Input, 1)
		if err != nil || failure.Got != nil && reply.Answer == failure.Got.Answer {
			return false
		}
	}
	return true
}

func (t *trial) note(text string) { t.Notes = append(t.Notes, text) }
