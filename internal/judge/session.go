package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/growth"
	"example.com/solvebench/internal/judge/lang"
	"example.com/solvebench/internal/problem/input"
)

// exam is what all the solutions of one run are judged on.
type exam struct {
	game     impl.Game
	options  Options
	decisive []solved
}

// newExam checks the options, and works out the decisive cases.
func newExam(ctx context.Context, game impl.Game, options Options) (*exam, error) {
	game, err := judgeable(game)
	if err = errors.Join(err, options.validate(game)); err != nil {
		return nil, err
	}
	if options.Progress == nil {
		options.Progress = func(int, int, string) {}
	}
	e := &exam{game: game, options: options}
	if options.Inputs == nil {
		e.decisive = slices.Concat(smallestCases(ctx, game), smallCases(ctx, game, options.Seed), largeCases(ctx, game))
	}
	return e, nil
}

// judgeable returns the game with its limits cut to the 32-bit integers of a solution's signature.
func judgeable(game impl.Game) (impl.Game, error) {
	if len(game.LeetCode.Methods) == 0 || len(game.Params) == 0 {
		return game, fmt.Errorf("%s cannot be judged, since it does not name its method and parameters", game.Name)
	}
	limits := &game.LeetCode.Limits
	limits.MaxSize = min(limits.MaxSize, math.MaxInt32)
	limits.MinValue, limits.MaxValue = max(limits.MinValue, math.MinInt32), min(limits.MaxValue, math.MaxInt32)
	return game, nil
}

func (o Options) validate(game impl.Game) error {
	for _, in := range o.Inputs {
		switch {
		case o.Claim != nil:
			return errors.New("--claim measures growth over many sizes, which --input does not run")
		case o.Repeatable:
			return errors.New("-o saves the times of the workloads, which --input does not run")
		case !o.Beyond && !game.WithinLeetCode(in):
			return fmt.Errorf("%s is outside LeetCode's limits (%s); --beyond runs it anyway", input.Brief(game, in), leetCodeLimits(game))
		case slices.ContainsFunc(in, func(x int64) bool { return x != int64(int32(x)) }):
			return fmt.Errorf("%s does not fit the 32-bit integers of LeetCode's signature", input.Brief(game, in))
		}
	}
	return o.Limits.Validate()
}

// session is a solution while it is being judged.
type session struct {
	Result
	submission Submission
	options    Options
	progress   func(doing string)
	program    *lang.Program

	unanswered    []solved            // the decisive cases that are still to be tried
	sizes         []measured          // the evidence of growth, from the smallest size up
	sweeps        []growth.Conclusion // on the claim, along each size but the game's own
	counter       *stepCounter        // nil if the steps could not be counted
	claimLeftOpen string              // why a claim that the sizes bear out is undecided, if it is
	stateless     bool                // a repeated input took just as many steps, so nothing is cached
}

// check compiles a solution and checks its answers. A file that could be in two versions of its language
// fails only if it fails in both. The caller must close the session.
func (e *exam) check(ctx context.Context, submission Submission, progress func(doing string)) *session {
	s := e.checkOnce(ctx, submission, progress)
	if s.Failure == nil {
		return s
	}
	version, err := s.program.OtherVersion(ctx)
	if err != nil {
		s.Result = Result{Game: s.Game, Name: s.Name, Language: s.Language, Verdict: NotJudged, Err: err}
	}
	if submission.Language = version; version == nil {
		return s
	}
	other := e.checkOnce(ctx, submission, progress)
	if other.Verdict != Accepted {
		other.close()
		return s
	}
	s.close()
	other.note("run by " + version.Name + ", since it looks like that version, and fails only in the usual one")
	return other
}

func (e *exam) checkOnce(ctx context.Context, submission Submission, progress func(doing string)) *session {
	s := &session{submission: submission, options: e.options, progress: progress, unanswered: slices.Clone(e.decisive)}
	s.Result = Result{Game: e.game, Name: cmp.Or(submission.name, submission.Path, submission.Command), Verdict: Accepted}
	err := s.compile(ctx)
	if err == nil {
		err = s.checkAnswers(ctx)
		s.program.Reset()
	}
	if err = errors.Join(err, ctx.Err()); err != nil {
		s.Verdict, s.Err = NotJudged, err
	}
	return s
}

func (s *session) compile(ctx context.Context) (err error) {
	if s.submission.Path == "" {
		s.program, err = lang.Command(s.Game, s.submission.Command, s.options.Limits)
		return err
	}
	s.progress("compiling")
	language := cmp.Or(s.submission.Language, lang.Of(s.submission.Path))
	if language != nil {
		s.Language = language.Name
	}
	if s.program, err = lang.Compile(ctx, s.Game, s.submission.Path, language, s.options.Limits); err == nil {
		s.Language, s.Notes = s.program.Language, s.program.Notes
	}
	return err
}

// isMeasurable reports whether the solution has answered rightly as far as it got, on cases of every size.
func (s *session) isMeasurable() bool {
	return s.options.Inputs == nil && (s.Verdict == Accepted || s.Verdict == TooSlow || s.Verdict == OutOfMemory)
}

// finishedPart returns the game without the sizes at which the solution has passed a limit, since
// each call there would cost the whole limit again.
func (s *session) finishedPart() impl.Game {
	game := s.Game
	if s.Failure != nil {
		game.LeetCode.Limits.MaxSize = min(game.LeetCode.Limits.MaxSize, game.Size(s.Failure.Input)-1)
	}
	return game
}

func (s *session) close() {
	if s.program != nil {
		s.program.Close()
	}
}

func (s *session) note(text string) { s.Notes = append(s.Notes, text) }

// The shares of [Options.Budget]. Checking and timing leave some over, since a call that has begun is
// not cut short.
const (
	checkingShare = 0.65
	beyondShare   = 0.4 * checkingShare // of that, for the round past LeetCode's limits
	confirmShare  = 0.25                // for telling kept state from luck, after a failure

	timingShare   = 0.2
	slowCallShare = timingShare / 100  // a call that takes longer is too slow to repeat for its growth
	warmUpShare   = timingShare / 15   // lets a just-in-time compiler finish
	workloadShare = timingShare / 8    // for each workload
	sampleShare   = timingShare / 300  // for one sample of the solution
	ourCallShare  = timingShare / 6    // one of our solvers is left out if a call would take longer
	ourTimeShare  = timingShare / 1000 // for one sample of one of our solvers
)

// budget returns a share of the budget, which is never zero.
func (s *session) budget(share float64) time.Duration {
	return max(1, time.Duration(share*float64(s.options.Budget)))
}
