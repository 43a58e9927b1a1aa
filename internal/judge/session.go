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
)

// exam is what all the solutions of one run are judged on.
type exam struct {
	game     impl.Game
	decisive []solved
}

func newExam(ctx context.Context, game impl.Game, options Options) (*exam, error) {
	game, err := judgeable(game)
	if err = errors.Join(err, options.Limits.Validate()); err != nil {
		return nil, err
	}
	if options.Inputs == nil {
		cases := slices.Concat(smallestCases(ctx, game), smallCases(ctx, game, options.Seed), decisiveCases(ctx, game))
		return &exam{game, cases}, nil
	}
	if options.Claim != nil {
		return nil, errors.New("--claim measures growth over many sizes, which --input does not run")
	}
	return &exam{game: game}, nil
}

// judgeable keeps a game's inputs to the 32-bit integers of a solution's signature.
func judgeable(game impl.Game) (impl.Game, error) {
	if len(game.LeetCode.Methods) == 0 || len(game.Params) == 0 {
		return game, fmt.Errorf("%s cannot be judged, since it does not name its method and parameters", game.Name)
	}
	limits := &game.LeetCode.Limits
	limits.MaxSize = min(limits.MaxSize, math.MaxInt32)
	limits.MinValue, limits.MaxValue = max(limits.MinValue, math.MinInt32), min(limits.MaxValue, math.MaxInt32)
	return game, nil
}

// session is a solution while it is being judged.
type session struct {
	Result
	submission Submission
	options    Options
	program    *lang.Program
	start      time.Time

	unanswered []solved // the decisive cases that are still to be tried
	sizes      []measured
	otherSizes []growth.Conclusion // on the claim, along each size but the game's own
	forgets    bool                // a repeated input took just as many steps
}

// begin compiles and checks a solution. The caller must close the session.
func (e *exam) begin(ctx context.Context, submission Submission, options Options) *session {
	s := &session{submission: submission, options: options, start: time.Now(), unanswered: slices.Clone(e.decisive),
		Result: Result{Game: e.game, Name: submission.Name, Verdict: Accepted}}
	s.progress("compiling")
	err := s.compile(ctx)
	if err == nil {
		err = s.check(ctx)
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
	language := cmp.Or(s.submission.Language, lang.Of(s.submission.Path))
	if language != nil {
		s.Language = language.Name
	}
	if s.program, err = lang.Compile(ctx, s.Game, s.submission.Path, language, s.options.Limits); err == nil {
		s.Language, s.Notes = s.program.Language, s.program.Notes
	}
	return err
}

// hasGrowth tells whether the solution has answered rightly as far as it got.
func (s *session) hasGrowth() bool {
	return s.options.Inputs == nil && (s.Verdict == Accepted || s.Verdict == TooSlow || s.Verdict == OutOfMemory)
}

// finishedPart is the game without the sizes at which the solution has passed a limit, since each
// call there would cost the whole limit again.
func (s *session) finishedPart() impl.Game {
	game := s.Game
	if s.Failure != nil {
		game.LeetCode.Limits.MaxSize = min(game.LeetCode.Limits.MaxSize, game.Size(s.Failure.Input)-1)
	}
	return game
}

// count is the part of measuring that other work on the machine cannot disturb.
func (s *session) count(ctx context.Context) {
	if !s.hasGrowth() {
		return
	}
	s.measureGrowth(ctx)
}

// finish times the solution, in full or else on the largest workload only, and settles its claim.
func (s *session) finish(ctx context.Context, full bool) {
	switch {
	case !s.hasGrowth() || ctx.Err() != nil:
	case s.Verdict == Accepted:
		s.place(ctx, full)
	case full || s.Claim != nil:
		s.timeUnfinished(ctx)
	}
	if !s.hasGrowth() { // it went wrong while it was timed
		s.Growth, s.Claim = nil, nil
	}
	s.concludeClaim()
}

func (s *session) fatal(ctx context.Context) error {
	if errors.Is(s.Err, lang.ErrNoTempDir) {
		return s.Err
	}
	return ctx.Err()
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
