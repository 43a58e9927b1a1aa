package judge

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/fit"
)

// Growth is how a solution's work rises between two sizes.
type Growth struct {
	Curve    string // in terms of n, as in "n^2" or "2.10^n"; from times, it may be two joined by "or"
	From, To int64

	// Steps is nil where the curve is only an estimate from times, and so are the fields below.
	Steps []fit.Point
	// Rough marks a curve that was fitted to the steps, which follow no bound that we could name.
	Rough bool
	Standing
	// Outpaced marks a solution whose time grows far faster than its steps.
	Outpaced bool
}

// Claim is a bound that the user has claimed, and what the measurements say of it.
type Claim struct {
	Bound   fit.Bound
	Verdict fit.Verdict
}

var loneN = regexp.MustCompile(`(?i)(^|[^a-z])[nm]($|[^a-z])`)

// ParseClaim reads a bound in terms of n or of the game's own name for its size.
func ParseClaim(game impl.Game, text string) (*fit.Bound, error) {
	if name := game.SizeName; len(name) > 1 && strings.Contains(text, name) && loneN.MatchString(text) {
		return nil, fmt.Errorf("the bound %q has two variables; write it in terms of %s alone, since the other arguments stay the same size", text, name)
	}
	bound, err := fit.ParseBound(regexp.MustCompile(`\b`+regexp.QuoteMeta(game.SizeName)+`\b`).ReplaceAllString(text, "n"))
	return &bound, err
}

// measureGrowth counts the solution's steps, and holds them to the claim if there is one. Where it
// cannot, the growth is left to be estimated from times.
func (s *session) measureGrowth(ctx context.Context) {
	if s.submission.Path == "" {
		return
	}
	series, err := s.countSteps(ctx)
	if err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\n")
		s.note("its steps could not be counted: " + strings.TrimSuffix(reason, ":"))
		return
	}
	s.steps = series
	points := pointsOf(series)
	steps, ok := newCurve(points)
	if !ok {
		return
	}
	ladder := ladderOf(s.Game)
	var declared []fit.Bound
	for _, rung := range ladder {
		declared = append(declared, rung.Bound)
	}
	class, fits := steps.class(declared)
	s.Growth = &Growth{Curve: class.String(), From: points[0].Size, To: points[len(points)-1].Size,
		Steps: points, Rough: !fits, Standing: standingOf(ladder, class, fits)}
	if class == (fit.Bound{}) {
		s.Growth.Curve = string(fit.Constant)
	}
	if s.Claim != nil {
		s.Claim.Verdict = steps.judge(s.Claim.Bound, class)
	}
}

// timeGrowth estimates the growth from times where no steps were counted, and otherwise looks
// for work that the steps have missed. Quick is the inputs that are quick enough to repeat.
func (s *session) timeGrowth(ctx context.Context, watch *stopwatch, quick []solved) (err error) {
	switch {
	case s.Growth != nil:
		s.Growth.Outpaced, err = watch.outpacesSteps(ctx, s.steps, s.slowSteps)
		// The steps were few enough to count, so it is the library calls that passed the limit.
		if errors.Is(err, context.DeadlineExceeded) {
			s.Growth.Outpaced = s.steps[len(s.steps)-1].Count < enoughSlowSteps
		}
		if s.Growth.Outpaced && s.Claim != nil && s.Claim.Verdict != fit.Broken {
			s.Claim.Verdict = fit.Undecided
		}
	case s.steps == nil && !watch.roundTrip:
		var least, typical []fit.Point
		if least, typical, err = watch.timeSeries(ctx, quick, s.budget(workloadShare)); err != nil {
			return err
		}
		if s.Growth = estimate(least); s.Claim != nil {
			s.Claim.Verdict = fit.JudgeRough(least, typical, s.Claim.Bound)
		}
	}
	return err
}

// concludeClaim fails a right solution whose claim is broken.
func (s *session) concludeClaim() {
	switch {
	case s.Claim == nil || s.Verdict != Accepted:
	case s.Claim.Verdict == fit.Broken:
		s.Verdict = TooComplex
	case s.Claim.Verdict == fit.Undecided:
		s.note("the measurements neither refute the claim nor bear it out")
	}
}
