package judge

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/growth/solvers"
	"example.com/solvebench/internal/judge/lang"
	"example.com/solvebench/verify"
)

// Verdict is the judgement on a solution, as JSON names it.
type Verdict string

const (
	Accepted      Verdict = "accepted"
	WrongAnswer   Verdict = "wrong_answer"
	StateKept     Verdict = "state_kept"
	TooComplex    Verdict = "too_complex"
	NotJudged     Verdict = "not_judged"
	TooSlow               = Verdict(lang.TooSlow)
	Crash                 = Verdict(lang.Crash)
	OutOfMemory           = Verdict(lang.OutOfMemory)
	TooMuchOutput         = Verdict(lang.TooMuchOutput)
)

// words returns the verdict as people read it.
func (v Verdict) words() string {
	if v == StateKept {
		return "state kept between calls"
	}
	return strings.ReplaceAll(string(v), "_", " ")
}

// Options are the settings of [Run].
type Options struct {
	Limits lang.Limits
	Budget time.Duration // for checking and timing one solution; running out only reduces coverage
	Seed   int64
	Beyond bool // go on past LeetCode's limits
	Jobs   int  // the files of a folder to check at once
	// Inputs, if there are any, are the only cases. They run in order in one process.
	Inputs []impl.Input
	// Claim, if set, is a bound that the growth of a solution's work must keep to.
	Claim *solvers.Claim
	// Repeatable takes enough samples for [Report.GoFormat], however long they take.
	Repeatable bool
	// Progress, if set, is told how much of the work is done. Calls may be concurrent.
	Progress func(done, total int, doing string)
}

// DefaultOptions returns the settings of a user who gives none.
func DefaultOptions() Options {
	const mostJobs = 4 // each may take the whole memory limit
	return Options{Limits: lang.DefaultLimits(), Budget: 30 * time.Second, Jobs: min(runtime.GOMAXPROCS(0), mostJobs)}
}

// Result is all that is known of one solution.
type Result struct {
	Game           impl.Game
	Name, Language string
	Verdict        Verdict

	// Err is why the verdict is NotJudged.
	Err error
	// Failure is set for every other verdict but Accepted and TooComplex. Fault is set too if the
	// solution gave no answer.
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

	Timings []Timing // from the smallest workload up; nil unless it was right and could be timed
	Growth  *Growth  // nil where the measurements do not tell
	Claim   *Claim   // nil unless one was made, and the solution was right as far as it got
}

// Call is one answered case.
type Call struct {
	Input impl.Input
	lang.Reply
}

// cases returns the number of checks that were made.
func (r Result) cases() int { return verify.Report{Layers: r.Layers}.Cases() }

// Run judges a solution, or each one in a folder. Trouble with one solution is no error, but the
// verdict [NotJudged]. An error is trouble that would stop any solution.
func Run(ctx context.Context, game impl.Game, submission Submission, options Options) (Report, error) {
	class, leftOut, err := submission.class()
	if err != nil {
		return Report{}, err
	}
	if class != nil && options.Repeatable {
		return Report{}, errors.New("-o saves the times of one solution; to save a folder's table, redirect stdout")
	}
	exam, err := newExam(ctx, game, options)
	if err != nil {
		return Report{}, err
	}
	var sessions []*session
	if class != nil {
		sessions = exam.runClass(ctx, class)
	} else {
		sessions = append(sessions, exam.runOne(ctx, submission))
	}
	report := Report{isClass: class != nil, leftOut: leftOut, mustBeTimed: options.Repeatable}
	for _, s := range sessions {
		if errors.Is(s.Err, lang.ErrNoTempDir) {
			err = s.Err
		}
		report.Results = append(report.Results, s.Result)
	}
	return report, cmp.Or(err, ctx.Err())
}

// runOne takes a solution through every stage. Its progress is the share of the budget that is spent.
func (e *exam) runOne(ctx context.Context, submission Submission) *session {
	start := time.Now()
	s := e.check(ctx, submission, func(doing string) {
		e.options.Progress(int(100*min(1, float64(time.Since(start))/float64(e.options.Budget))), 100, doing)
	})
	defer s.close()
	s.count(ctx)
	s.time(ctx, true)
	return s
}

// runClass checks several solutions at once. It then times them briefly, and one by one so that they
// do not disturb each other.
func (e *exam) runClass(ctx context.Context, class []Submission) []*session {
	const checking, timing = 4, 1 // their parts of a solution's progress
	var done atomic.Int64
	sessions := make([]*session, len(class))
	var group errgroup.Group
	group.SetLimit(e.options.Jobs)
	for i, submission := range class {
		group.Go(func() error {
			sessions[i] = e.check(ctx, submission, func(string) {
				e.options.Progress(int(done.Load()), (checking+timing)*len(class), submission.name)
			})
			if e.options.Claim != nil {
				sessions[i].count(ctx)
			}
			done.Add(checking)
			return nil
		})
	}
	group.Wait()
	for _, s := range sessions {
		s.time(ctx, false)
		s.close()
		done.Add(timing)
	}
	return sessions
}
