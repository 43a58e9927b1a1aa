package judge

import (
	"context"
	"errors"
	"slices"
	"time"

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
	Bound   string         `json:"bound"`
	Verdict growth.Verdict `json:"verdict"`
	Reasons []string       `json:"reasons"` // a sentence for each size that was varied
}

// claimUndecided reports whether a claim was made that the measurements could not settle.
func (r Result) claimUndecided() bool { return r.Claim != nil && r.Claim.Verdict == growth.Undecided }

// slowByShape reports whether a solution that was too slow on one input answered another that is as large.
func (r Result) slowByShape() bool {
	return r.Largest != nil && r.Game.Size(r.Largest.Input) >= r.Game.Size(r.Failure.Input)
}

// analyse returns what the sizes measured so far show, with the one at which a call passed the time limit.
func (s *session) analyse() (growth.Conclusion, []growth.Point) {
	var points []growth.Point
	for _, at := range s.sizes {
		points = append(points, at.Point)
	}
	evidence := growth.Evidence{SizeName: s.Game.SizeName, Points: points}
	if s.Verdict == TooSlow && s.Failure != nil && !s.slowByShape() {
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
		s.Growth = &Growth{c, points, standingOf(ladderOf(s.Game), c, points)}
	}
	if s.options.Claim == nil {
		return
	}
	s.Claim = &Claim{Bound: s.options.Claim.Formula.String()}
	worst := c
	for _, each := range append([]growth.Conclusion{c}, s.sweeps...) {
		if worst = growth.Worse(worst, each); each.Add != "" {
			each.Reason += " It would take " + each.Add + " to tell more."
		}
		s.Claim.Reasons = append(s.Claim.Reasons, each.Reason)
	}
	open := s.claimLeftOpen
	if !timed {
		open = "the solution could not be timed"
	} else if s.sweeps == nil && s.options.Claim.Sweeps(s.Game, 1) != nil {
		open = "its second size needs counted steps"
	}
	if s.Claim.Verdict = worst.Verdict; worst.Verdict.Holds() && open != "" {
		s.Claim.Verdict, s.Claim.Reasons = growth.Undecided, []string{"The claim is undecided: " + open + "."}
	}
}

// timeGrowth adds times to the sizes that were counted. Without any, it times the quick inputs.
func (s *session) timeGrowth(ctx context.Context, watch *stopwatch, quick []solved) error {
	if s.sizes == nil && !watch.roundTrip {
		for _, on := range quick {
			s.sizes = append(s.sizes, measured{Point: growth.Point{Size: s.Game.Size(on.in)}, on: on})
		}
	}
	err := s.timeSizes(ctx, watch)
	if err == nil {
		s.timeFurther(ctx, watch)
	}
	if err == nil || errors.Is(err, context.DeadlineExceeded) {
		s.concludeGrowth(true)
	}
	return err
}

// timeSizes times the largest size and a few others, in rounds. Without a claim, it stops once the times
// agree with the steps. A claim gets every round, since a slow sample of a small size can hide a rise.
func (s *session) timeSizes(ctx context.Context, watch *stopwatch) error {
	// Quick calls get more rounds, since one pause, or a compiler that has not yet optimised them,
	// can pass for work that the steps have missed.
	const fewRounds, rounds, quickRounds, quick, longestSample = 2, 5, 20, 0.01, 0.2
	chosen, each := sizesToTime(s.sizes), time.Millisecond
	for round := 0; len(chosen) > 0; round++ {
		for _, at := range chosen {
			samples, err := watch.samples(ctx, at.on, sampling{each: each, least: 1})
			if errors.Is(err, context.DeadlineExceeded) {
				at.Seconds, at.TimeLimit = nil, s.options.Limits.Time.Seconds()
			}
			if err != nil {
				return err
			}
			at.Seconds, at.Bytes = append(at.Seconds, samples[0].Nanoseconds/1e9), at.allocated
		}
		c, _ := s.analyse()
		agree, longest := c.Measure == growth.BySteps && !c.Outpaced, slices.Min(chosen[0].Seconds)
		if round+1 >= fewRounds && agree && s.options.Claim == nil || round+1 >= rounds && longest > quick || round+1 >= quickRounds {
			break
		}
		if round+1 == fewRounds {
			// A short sample escapes the pauses that a busy machine gives a long one, so start again, and
			// repeat the small inputs for as long as the largest takes.
			each = max(each, time.Duration(min(longest, longestSample)*float64(time.Second)))
			for _, at := range chosen[1:] {
				at.Seconds = nil
			}
		}
	}
	return nil
}

// sizesToTime returns the largest size that finished, and below it a few that differ clearly in size or in
// work. Without steps to go by, the sizes lie closer.
func sizesToTime(sizes []measured) (chosen []*measured) {
	const most, apart = 5, 4
	for i := len(sizes) - 1; i >= 0; i-- {
		at := &sizes[i]
		shortcut := slices.ContainsFunc(sizes[:i], func(smaller measured) bool { return smaller.Steps > 2*at.Steps })
		if at.TimeLimit > 0 || shortcut {
			continue
		}
		if len(chosen) > 0 {
			above := chosen[len(chosen)-1]
			if at.Steps == 0 && 3*at.Size > 2*above.Size || at.Steps > 0 && apart*at.Size > above.Size && apart*at.Steps > above.Steps {
				continue
			}
		}
		if chosen = append(chosen, at); len(chosen) == most {
			break
		}
	}
	return chosen
}
