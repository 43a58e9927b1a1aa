// Package judge gives a verdict on a user's solution, or on a folder of them, and places an
// accepted one on its game's ladder. Package verify does the checking.
package judge

import (
	"context"
	"errors"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/judge/lang"
	"example.com/solvebench/verify"
)

// Verdict is the judgement on a solution, as JSON names it.
type Verdict string

const (
	Accepted      Verdict = "accepted"
	WrongAnswer   Verdict = "wrong_answer"
	TooSlow       Verdict = "too_slow"
	Crash         Verdict = "crash"
	OutOfMemory   Verdict = "out_of_memory"
	TooMuchOutput Verdict = "too_much_output"
	StateKept     Verdict = "state_kept"
	NotJudged     Verdict = "not_judged"
)

// Submission is a file, or else a command that speaks the line protocol.
type Submission struct {
	Name          string // for people
	Path, Command string
}

// Options are the settings of one judgement.
type Options struct {
	Limits lang.Limits
	Budget time.Duration // for checking and timing together; running out only reduces coverage
	Seed   int64
	Beyond bool // go on past LeetCode's limits
	// Inputs, if there are any, are the only cases, run in order in one process.
	Inputs []impl.Input
	// Repeatable takes enough samples for statistics, however long they take.
	Repeatable bool
	// Progress, if set, is told how much of the work is done, from 0 to 1. Calls may be concurrent.
	Progress func(done float64, doing string)
}

// DefaultOptions are those of a user who sets none.
func DefaultOptions() Options {
	return Options{Limits: lang.DefaultLimits(), Budget: 30 * time.Second}
}

// The parts of the budget. They leave some over, since a call that has begun is not cut short.
const checkingShare, timingShare = 0.65, 0.2

// Result is all that is known of a solution.
type Result struct {
	Name, Language string
	Verdict        Verdict

	// Err is why the verdict is NotJudged.
	Err error
	// Failure is set for the other verdicts but Accepted, and Fault where there was no answer.
	Failure *verify.Failure
	Fault   *lang.Fault
	// Largest is the slowest case of the largest size that was answered.
	Largest *Call
	Notes   []string

	Layers []verify.Layer
	// Calls and Printed are the answers to [Options.Inputs] and the solution's own output.
	Calls   []Call
	Printed string

	Placement *Placement // nil unless it was accepted and timed
}

// Call is one answered case.
type Call struct {
	Input impl.Input
	lang.Reply
}

// Cases is the number of checks made.
func (r Result) Cases() int { return verify.Report{Layers: r.Layers}.Cases() }

// Run judges one solution. Unless ctx has ended, trouble is no error but the verdict NotJudged.
func Run(ctx context.Context, game impl.Game, submission Submission, options Options) (Result, error) {
	t := begin(ctx, game, submission, options)
	defer t.close()
	if t.Verdict == Accepted && options.Inputs == nil {
		t.place(ctx, true)
	}
	return t.Result, ctx.Err()
}

// trial is a solution while it is being judged.
type trial struct {
	Result
	game    impl.Game
	options Options
	program *lang.Program
	start   time.Time
}

// begin compiles and checks a solution. The caller must close the trial.
func begin(ctx context.Context, game impl.Game, submission Submission, options Options) *trial {
	t := &trial{game: game, options: options, start: time.Now(),
		Result: Result{Name: submission.Name, Language: lang.Language(submission.Path), Verdict: Accepted}}
	t.progress("compiling")
	var err error
	if submission.Path != "" {
		t.program, err = lang.Compile(ctx, game, submission.Path, options.Limits)
	} else {
		t.program, err = lang.Command(game, submission.Command, options.Limits)
	}
	if err == nil {
		err = t.check(ctx)
		t.program.Reset()
	}
	if err = errors.Join(err, ctx.Err()); err != nil {
		t.Verdict, t.Err = NotJudged, err
	}
	return t
}

func (t *trial) close() {
	if t.program != nil {
		t.program.Close()
	}
}

func (t *trial) progress(doing string) {
	if t.options.Progress != nil {
		t.options.Progress(min(1, float64(time.Since(t.start))/float64(t.options.Budget)), doing)
	}
}

func (t *trial) budget(share float64) time.Duration {
	return max(1, time.Duration(share*float64(t.options.Budget)))
}
