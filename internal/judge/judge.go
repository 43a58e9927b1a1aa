package judge

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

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
	TooSlow       Verdict = "too_slow"
	Crash         Verdict = "crash"
	OutOfMemory   Verdict = "out_of_memory"
	TooMuchOutput Verdict = "too_much_output"
	StateKept     Verdict = "state_kept"
	TooComplex    Verdict = "too_complex"
	NotJudged     Verdict = "not_judged"
)

// Submission is a file, or else a command that speaks the line protocol.
type Submission struct {
	Name          string // for people
	Path, Command string
	Language      *lang.Language // of the file, if its ending is not to decide
}

// Options are the settings of one judgement.
type Options struct {
	Limits lang.Limits
	Budget time.Duration // for checking and timing together; running out only reduces coverage
	Seed   int64
	Beyond bool // go on past LeetCode's limits
	// Inputs, if there are any, are the only cases, run in order in one process.
	Inputs []impl.Input
	// Claim, if set, is a bound on the growth of the work that a solution must keep to.
	Claim *solvers.Claim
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
	// Failure is set for the other verdicts but Accepted and TooComplex, and Fault where there was no answer.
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

	Placement *Placement // nil unless it was right and timed
	Growth    *Growth    // nil where the measurements do not tell
	Claim     *Claim     // nil unless one was made, and the solution was right as far as it got
}

// Call is one answered case.
type Call struct {
	Input impl.Input
	lang.Reply
}

// Cases is the number of checks made.
func (r Result) Cases() int { return verify.Report{Layers: r.Layers}.Cases() }

// Run judges one solution. Trouble with it is no error, but the verdict NotJudged. An error is
// trouble that would stop any solution.
func Run(ctx context.Context, game impl.Game, submission Submission, options Options) (Result, error) {
	exam, err := newExam(ctx, game, options)
	if err != nil {
		return Result{}, err
	}
	s := exam.begin(ctx, submission, options)
	defer s.close()
	s.count(ctx)
	s.finish(ctx, true)
	return s.Result, s.fatal(ctx)
}

// Files lists the files that judging may read: the solution, or those that a command names.
func (s Submission) Files() []string {
	if s.Path != "" {
		return []string{s.Path}
	}
	// The second split also finds a name within quotes or beside an operator, as in "sh -c 'cat<x'".
	words, _ := shellquote.Split(s.Command)
	words = append(words, strings.FieldsFunc(s.Command, func(r rune) bool { return strings.ContainsRune(" \t\n'\"<>|&;()=", r) })...)
	return slices.DeleteFunc(words, func(word string) bool {
		info, err := os.Stat(word)
		return err != nil || !info.Mode().IsRegular()
	})
}
