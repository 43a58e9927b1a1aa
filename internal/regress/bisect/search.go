package bisect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate"
)

const (
	// probeMargin is the precision of a probe, as a share of the loss. A probe decides at half of the
	// loss, so either truth is then four standard errors away.
	probeMargin = 0.25
	// stepMargin is the precision of the step that is reported, as a share of the loss.
	stepMargin = 0.15
	// mostOfLoss is the share at which one step counts as the whole loss. Both are measured, so they
	// never agree exactly.
	mostOfLoss = 0.75
	// edgeOfLoss is the share that may lie outside a range, at each end. Less would drown in noise.
	edgeOfLoss = 0.1
	// finestPrecision, in percent, is about what a quiet machine can give in a few seconds.
	finestPrecision = 1.5
	// searches allows for one wrong probe.
	searches = 2
)

// search is the state of one run.
type search struct {
	ctx       context.Context
	engine    gate.Engine
	progress  func(done, total int, doing string)
	expected  int // comparisons
	threshold float64
	unusable  map[string]bool
	result    *Result
}

// measurement is one comparison, and its row of the benchmark and unit that the search follows.
type measurement struct {
	compare.Row
	*gate.Result
}

// locate finds the loss that total shows between the ends of line.
func (s *search) locate(line []checkout.Commit, total compare.Row) error {
	whole := s.loss(total)
	var fast, slow int
	var step measurement
	for attempt := range searches {
		var err error
		fast, slow, err = s.narrow(line, 0, len(line)-1, func(fast, probed int) (bool, error) {
			if attempt > 0 {
				fast = 0 // in case it was the commit that was taken to be fast that misled
			}
			return s.exceeds(line[fast], line[probed], whole/2, whole*probeMargin)
		})
		if err != nil {
			return err
		}
		if step, err = s.confirm(line[fast], line[slow], whole); err != nil {
			return err
		}
		if s.isLoss(step.Row) || len(line) == 2 {
			break
		}
		s.expect(line)
	}
	if s.isLoss(step.Row) {
		alone, err := s.isWholeLoss(line, fast, slow, s.loss(step.Row), whole)
		if alone || err != nil {
			s.conclude(line[fast:slow+1], step, Hidden)
			return err
		}
	}
	return s.locateRange(line, whole)
}

// isWholeLoss reports whether a step accounts for the whole loss, within the threshold. In doubt it
// measures those before and after the step, since the difference of two noisy figures proves little.
func (s *search) isWholeLoss(line []checkout.Commit, fast, slow int, step, whole float64) (bool, error) {
	counts := whole * (1 - mostOfLoss)
	if compare.DependsOnMachine(s.result.Total.Unit) {
		counts = max(counts, math.Log1p(*cmp.Or(s.result.Total.Threshold, &s.threshold)/100))
	}
	if whole-step < counts {
		return true, nil
	}
	for _, part := range [][2]int{{0, fast}, {slow, len(line) - 1}} {
		if part[0] == part[1] {
			continue
		}
		if lost, err := s.exceeds(line[part[0]], line[part[1]], counts, counts/2); lost || err != nil {
			return false, err
		}
	}
	return step > whole/2, nil
}

// locateRange finds the last commit that is as fast as the first, and the first that is as slow as
// the last. Noise tends to widen the range, and a range that lacks the loss is widened to the ends.
func (s *search) locateRange(line []checkout.Commit, whole float64) error {
	edge, last := whole*edgeOfLoss, len(line)-1
	s.expect(line)
	s.expect(line)
	start, _, err := s.narrow(line, 0, last, func(_, probed int) (bool, error) {
		return s.exceeds(line[0], line[probed], edge, edge)
	})
	if err != nil {
		return err
	}
	_, end, err := s.narrow(line, start, last, func(_, probed int) (bool, error) {
		remains, err := s.exceeds(line[probed], line[last], edge, edge)
		return !remains, err
	})
	if err != nil {
		return err
	}
	step, err := s.confirm(line[start], line[end], whole)
	if err == nil && (!s.isLoss(step.Row) || s.loss(step.Row) < whole/2) {
		start, end = 0, last
		step, err = s.confirm(line[start], line[end], whole)
	}
	switch {
	case err != nil:
		return err
	case !s.isLoss(step.Row):
		return fmt.Errorf("the loss did not show again in new samples: %w", endsAlike(step.Row))
	case s.middle(line, start, end) < 0:
		s.conclude(line[start:end+1], step, Hidden)
	default:
		s.conclude(line[start:end+1], step, Spread)
	}
	return nil
}

// conclude records that the loss lies after the first of the commits, up to the last. If that
// leaves more than one, the outcome is ifSeveral.
func (s *search) conclude(commits []checkout.Commit, step measurement, ifSeveral Outcome) {
	r := s.result
	r.Step, r.Evidence, r.LastFast = &step.Row, step.Result, commits[0]
	r.Outcome, r.Commit, r.Range = ifSeveral, nil, commits[1:]
	if len(commits) == 2 {
		r.Outcome, r.Commit, r.Range = Found, &commits[1], nil
	}
}

// narrow halves the line until no usable commit lies between a fast one and a slow one.
func (s *search) narrow(line []checkout.Commit, fast, slow int, isSlow func(fast, probed int) (bool, error)) (int, int, error) {
	for probed := s.middle(line, fast, slow); probed >= 0; probed = s.middle(line, fast, slow) {
		lost, err := isSlow(fast, probed)
		switch unusable, skip := errors.AsType[*gate.UnusableError](err); {
		case skip && (unusable.Commit == line[probed].Hash || unusable.Commit == ""):
			s.unusable[line[probed].Hash] = true
			s.result.Skipped = append(s.result.Skipped, gate.Skipped{Commit: line[probed], Reason: unusable.Reason})
			s.expected++
		case err != nil:
			return 0, 0, err
		case lost:
			slow = probed
		default:
			fast = probed
		}
	}
	return fast, slow, nil
}

// middle returns the usable commit nearest to halfway between two others, or -1 if there is none.
func (s *search) middle(line []checkout.Commit, low, high int) int {
	best := -1
	distance := func(i int) int { return max(2*i-low-high, low+high-2*i) }
	for i := low + 1; i < high; i++ {
		if !s.unusable[line[i].Hash] && (best < 0 || distance(i) < distance(best)) {
			best = i
		}
	}
	return best
}

// exceeds reports whether the loss from one commit to another is past limit. An estimate that is
// within half its margin of the limit is taken again, and the mean of the two decides.
func (s *search) exceeds(from, to checkout.Commit, limit, margin float64) (bool, error) {
	request := gate.Request{EstimateOnly: true, Precision: s.precision(margin)}
	first, err := s.measure("timing "+to.Short(), from, to, request)
	if err != nil || first.SameCode || first.Interval == nil || math.Abs(s.loss(first.Row)-limit) > margin/2 {
		return s.loss(first.Row) > limit, err
	}
	s.expected++
	second, err := s.measure("timing "+to.Short()+" again", from, to, request)
	return (s.loss(first.Row)+s.loss(second.Row))/2 > limit, err
}

// confirm compares two commits with a full verdict and profiles.
func (s *search) confirm(from, to checkout.Commit, whole float64) (measurement, error) {
	return s.measure("confirming "+to.Short(), from, to, gate.Request{Explain: true, Precision: s.precision(whole * stepMargin)})
}

// precision turns a margin in the terms of [search.loss] into percent. Counts need none.
func (s *search) precision(margin float64) float64 {
	if !compare.DependsOnMachine(s.result.Total.Unit) {
		return 0
	}
	return max(finestPrecision, 100*margin)
}

// measure compares two commits in the row that is being followed. If one of them lacks the
// benchmark, the error does not say which.
func (s *search) measure(doing string, from, to checkout.Commit, request gate.Request) (measurement, error) {
	followed := s.result.Total
	request.Base, request.Head, request.Only = from.Hash, to.Hash, []compare.ID{followed.ID}
	comparison, err := s.compare(doing, request)
	if err == nil {
		i := slices.IndexFunc(comparison.Report.Rows, func(row compare.Row) bool { return row.ID == followed.ID && covers(row, followed.Unit) })
		if i >= 0 && comparison.Report.Rows[i].IsUntimed() {
			return measurement{}, fmt.Errorf("%s could not be timed at %s: %s", followed.Benchmark, to.Short(), comparison.Report.Rows[i].Note)
		} else if i >= 0 {
			return measurement{comparison.Report.Rows[i], comparison}, nil
		}
		err = gate.ErrNothingToCompare
	}
	if errors.Is(err, gate.ErrNothingToCompare) {
		err = &gate.UnusableError{Reason: "lacks the benchmark", Err: err}
	}
	return measurement{}, err
}

// covers reports whether a row applies to a unit. A row with a proof applies to all units.
func covers(row compare.Row, unit string) bool { return row.Unit == unit || row.SameCode }

func (s *search) compare(doing string, request gate.Request) (*gate.Result, error) {
	if done := s.result.Comparisons; s.progress != nil {
		s.progress(done, max(s.expected, done+1), doing)
	}
	s.result.Comparisons++
	return s.engine(s.ctx, request)
}

// expect adds the comparisons of one search of line to the total that the progress display shows.
func (s *search) expect(line []checkout.Commit) { s.expected += bits.Len(uint(len(line)-2)) + 2 }

// loss returns the size of a change in a form that adds up along the line, and is positive for the
// worse: the logarithm of the ratio for a time or a rate, and the difference for a count.
func (s *search) loss(row compare.Row) float64 {
	change := row.New - row.Old
	if compare.DependsOnMachine(row.Unit) {
		change = row.Delta.Log()
	}
	return change * math.Copysign(1, float64(s.result.Total.Delta))
}

// isLoss reports whether a row regressed, or rose clearly while each side ran its own version of the
// benchmark. The gate does not blame the code for the latter, but its commit is still the one to find.
func (s *search) isLoss(row compare.Row) bool {
	if row.Unlike {
		verdict, _ := compare.DescribeUnit(row.Unit, nil).Judge(row.Delta)
		threshold := *cmp.Or(row.Threshold, &s.threshold)
		return verdict == compare.Regressed && (row.Interval.IsPast(threshold) || row.Interval == nil && row.Delta.Size() > threshold)
	}
	return row.Verdict == compare.Regressed
}
