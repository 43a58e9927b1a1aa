package judge

import (
	"context"
	"errors"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/bigo"
	"example.com/solvebench/internal/growth"
)

// Growth is how a solution's work rises with the size.
type Growth struct {
	growth.Conclusion
	Points []growth.Point
	Standing
}

// Claim is a bound that the user has claimed, and what the measurements say of it.
type Claim struct {
	Bound   string
	Verdict growth.Verdict
	Reasons []string // a sentence for each size that was varied
}

// ClaimUndecided reports whether a claim was made that the measurements could not settle.
func (r Result) ClaimUndecided() bool { return r.Claim != nil && r.Claim.Verdict == growth.Undecided }

// measureGrowth counts the solution's steps. Where it cannot, the growth is left to the times.
func (s *session) measureGrowth(ctx context.Context) {
	if err := s.countSteps(ctx); err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\n")
		s.note("its steps could not be counted: " + strings.TrimSuffix(reason, ":"))
	}
	s.concludeGrowth(false)
}

// analyse returns what the sizes measured so far show, with the one at which a call passed the time limit.
func (s *session) analyse() (growth.Conclusion, []growth.Point) {
	var points []growth.Point
	for _, at := range s.sizes {
		points = append(points, at.Point)
	}
	evidence := growth.Evidence{SizeName: s.Game.SizeName, Points: points}
	if s.Verdict == TooSlow && s.Failure != nil {
		slow := growth.Point{Size: s.Game.Size(s.Failure.Input), TimeLimit: s.options.Limits.Time.Seconds()}
		evidence.Points = append(slices.Clip(points), slow)
	}
	var claim *bigo.Bound
	if s.options.Claim != nil {
		claim = &s.options.Claim.Bound
	}
	return growth.Analyse(evidence, claim), points
}

// concludeGrowth sets the growth and the claim. A claim holds only once the solution has been timed,
// since the steps may miss work.
func (s *session) concludeGrowth(timed bool) {
	c, points := s.analyse()
	if c.Measure != "" {
		s.Growth = &Growth{c, points, standingOf(ladderOf(s.Game), c.Class)}
	}
	if s.options.Claim == nil {
		return
	}
	s.Claim = &Claim{Bound: s.options.Claim.Formula.String()}
	worst := c
	for _, each := range slices.Insert(slices.Clone(s.otherSizes), 0, c) {
		if worst = growth.Worse(worst, each); each.Add != "" {
			each.Reason += " It would take " + each.Add + " to tell more."
		}
		s.Claim.Reasons = append(s.Claim.Reasons, each.Reason)
	}
	switch s.Claim.Verdict = worst.Verdict; {
	case !worst.Verdict.Holds():
	case !timed:
		s.Claim.Verdict, s.Claim.Reasons = growth.Undecided, []string{"The claim is undecided: the solution could not be timed."}
	case s.otherSizes == nil && s.options.Claim.Sweeps(s.Game, 1) != nil:
		s.Claim.Verdict, s.Claim.Reasons = growth.Undecided, []string{"The claim is undecided: its second size needs counted steps."}
	}
}

// timeGrowth adds times to the sizes that were counted, or else times those of quick, the inputs that
// are quick enough to repeat.
func (s *session) timeGrowth(ctx context.Context, watch *stopwatch, quick []solved) error {
	if s.sizes == nil && !watch.roundTrip {
		for _, on := range quick {
			s.sizes = append(s.sizes, measured{Point: growth.Point{Size: s.Game.Size(on.in)}, on: on})
		}
	}
	err := s.timeSizes(ctx, watch)
	if err == nil || errors.Is(err, context.DeadlineExceeded) {
		s.concludeGrowth(true)
	}
	return err
}

// concludeClaim fails a right solution whose claim is broken.
func (s *session) concludeClaim() {
	if s.Claim != nil && s.Verdict == Accepted && s.Claim.Verdict == growth.Broken {
		s.Verdict = TooComplex
	}
}
