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
	// Progress, if set, is told how much of the work is done. Calls may be concurrent.
	Progress func(done, total int, doing string)
}

// DefaultOptions are those of a user who sets none.
func DefaultOptions() Options {
	return Options{Limits: lang.DefaultLimits(), Budget: 30 * time.Second}
}

// The shares of the budget. Checking and timing leave some over, since a call that has begun is
// not cut short.
const (
	checkingShare = 0.65
	beyondShare   = 0.4 * checkingShare // of that, for the round past LeetCode's limits
	confirmShare  = 0.25                // for telling kept state from luck, after a failure

	timingShare   = 0.2
	slowCallShare = timingShare / 100  // a call that takes longer is too slow to repeat for a curve
	warmUpShare   = timingShare / 15   // lets a compiler that works at run time finish
	workloadShare = timingShare / 8    // for each workload, and once more for the curve
	sampleShare   = timingShare / 300  // for one sample of the solution
	ourCallShare  = timingShare / 6    // one of our solvers is left out if a call would take longer
	ourTimeShare  = timingShare / 1000 // for one sample of one of our solvers
)

// Result is all that is known of a solution.
type Result struct {
	Game           impl.Game
	Name, Language string
	Verdict        Verdict

	// Err is why the verdict is NotJudged.
	Err error
	// Failure is set for the other verdicts but Accepted, and Fault where there was no answer.
	Failure *verify.Failure
	Fault   *lang.Fault
	// Replay is a command that shows the failure again, if one is short enough to read.
	Replay string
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
	s := begin(ctx, game, submission, options)
	defer s.close()
	if s.Verdict == Accepted && options.Inputs == nil {
		s.place(ctx, true)
	}
	return s.Result, ctx.Err()
}

// session is a solution while it is being judged.
type session struct {
	Result
	submission Submission
	options    Options
	program    *lang.Program
	start      time.Time
}

// begin compiles and checks a solution. The caller must close the session.
func begin(ctx context.Context, game impl.Game, submission Submission, options Options) *session {
	s := &session{submission: submission, options: options, start: time.Now(),
		Result: Result{Game: game, Name: submission.Name, Language: lang.Language(submission.Path), Verdict: Accepted}}
	s.progress("compiling")
	var err error
	if submission.Path != "" {
		s.program, err = lang.Compile(ctx, game, submission.Path, options.Limits)
	} else {
		s.program, err = lang.Command(game, submission.Command, options.Limits)
	}
	if err == nil {
		err = s.check(ctx)
		s.program.Reset()
	}
	if err = errors.Join(err, ctx.Err()); err != nil {
		s.Verdict, s.Err = NotJudged, err
	}
	return s
}

func (s *session) close() {
	if s.program != nil {
		s.program.Close()
	}
}

func (s *session) progress(doing string) {
	if s.options.Progress != nil {
		s.options.Progress(int(100*min(1, float64(time.Since(s.start))/float64(s.options.Budget))), 100, doing)
	}
}

func (s *session) budget(share float64) time.Duration {
	return max(1, time.Duration(share*float64(s.options.Budget)))
}
