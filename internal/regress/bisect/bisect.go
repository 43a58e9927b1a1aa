// Package bisect finds the commit that made a benchmark worse. It copies commits out of the
// repository, so the user's tree, index and refs, and any `git bisect` in progress, stay as they are.
//
// # Method
//
// The two ends are compared first, with the gate's full confirmation. That shows that there is a
// loss to look for, picks the row to follow, and gives the size of the loss.
//
// The search then halves the first-parent line. Each probe times one commit in turns with the last
// one known to be fast, and needs only enough samples to tell no loss from the whole loss. A commit
// whose code for the benchmark is the same is passed over without timing, and one that does not
// build or lacks the benchmark is skipped.
//
// The answer is confirmed against its parent with new samples, which also give the size of the step
// and the profiles that explain it. One wrong probe leads to a commit that fails this check, so the
// search is then made once more. If the commit is a merge, the merged branch is searched in turn.
//
// If the step is only part of the loss, two more searches find where the loss begins and where it
// is complete, and the answer is that range.
package bisect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/perf/benchunit"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate"
)

// Repository finds commits, as [checkout.Repository] does.
type Repository interface {
	Resolve(ctx context.Context, rev string) (string, error)
	Between(ctx context.Context, from, to string) ([]checkout.Commit, error)
}

// Options say where to search.
type Options struct {
	Good, Bad string // revisions
	Unit      string // "" for time if that got worse, or else for the unit that got worst
	Progress  func(done, total int, doing string)
}

// Run searches the commits after Good, up to Bad.
func Run(ctx context.Context, repository Repository, engine gate.Engine, options Options) (*Result, error) {
	good, goodErr := repository.Resolve(ctx, options.Good)
	bad, badErr := repository.Resolve(ctx, options.Bad)
	if err := cmp.Or(goodErr, badErr); err != nil {
		return nil, err
	}
	line, err := repository.Between(ctx, good, bad)
	switch {
	case err != nil:
		return nil, err
	case len(line) < 2:
		return nil, errors.New("the bad commit has nothing that the good one lacks; --good names the older, faster one")
	}
	s := &search{ctx: ctx, engine: engine, progress: options.Progress, unusable: map[string]bool{}}
	s.result = &Result{Good: line[0], Bad: line[len(line)-1], Skipped: []gate.Skipped{}, Warnings: compare.Warnings{}}
	s.expect(line)
	if line[0].Hash != good {
		s.result.Warnings.Addf("%.12s is not on the first-parent line of the bad commit, so the search starts at %s", good, line[0])
	}
	_, unit := benchunit.Tidy(1, options.Unit)
	if err := s.compareEnds(unit); err != nil {
		return nil, err
	}
	if err := s.locate(line, s.result.Total); err != nil {
		return nil, err
	}
	for s.result.Outcome == Found && len(s.result.Commit.Parents) == 2 {
		if entered, err := s.enterMerge(repository); err != nil || !entered {
			return s.result, err
		}
	}
	return s.result, nil
}

// compareEnds picks the row to follow.
func (s *search) compareEnds(unit string) error {
	good, bad := s.result.Good, s.result.Bad
	comparison, err := s.compare("comparing the two ends", gate.Request{Base: good.Hash, Head: bad.Hash})
	if errors.Is(err, gate.ErrNothingToCompare) {
		return fmt.Errorf("no benchmark that --bench matches is in both %s and %s; check the pattern, or give a later --good",
			good.Short(), bad.Short())
	} else if err != nil {
		return fmt.Errorf("both ends must run the benchmark, but %w", err)
	}
	report := comparison.Report
	s.threshold = report.Threshold
	s.result.Warnings.Add(report.Warnings...)
	rows := slices.DeleteFunc(slices.Clone(report.Rows), func(row compare.Row) bool { return unit != "" && !covers(row, unit) })
	if len(rows) == 0 {
		return fmt.Errorf("the benchmarks gave no figures in %s\n%s", cmp.Or(unit, "any unit"), report.Text())
	}
	worse := slices.DeleteFunc(slices.Clone(rows), func(row compare.Row) bool { return !s.isLoss(row) })
	if len(worse) == 0 {
		return endsAlike(slices.MaxFunc(rows, byInterest))
	}
	s.result.Total = slices.MaxFunc(worse, byInterest)
	for _, row := range worse {
		if row.ID != s.result.Total.ID && !slices.Contains(s.result.AlsoWorse, row.ID) {
			s.result.AlsoWorse = append(s.result.AlsoWorse, row.ID)
		}
	}
	return nil
}

// byInterest ranks time above other units, and then larger changes above smaller ones.
func byInterest(a, b compare.Row) int {
	if aIsTime, bIsTime := a.Unit == benchfile.Time, b.Unit == benchfile.Time; aIsTime == bIsTime {
		return cmp.Compare(a.Delta.Size(), b.Delta.Size())
	} else if aIsTime {
		return +1
	}
	return -1
}

// endsAlike returns the error for two ends between which no loss is confirmed.
func endsAlike(row compare.Row) error {
	found := fmt.Sprintf("%s %s %s (%s)", row.Benchmark, row.Unit, row.Delta, row.Figures())
	switch {
	case row.SameCode:
		return fmt.Errorf("the ends do not differ: %s runs the same code at both; give an earlier --good", row.Benchmark)
	case row.Verdict == compare.Improved:
		return fmt.Errorf("the ends do not differ for the worse: the bad commit is the better one, with %s", found)
	case row.Verdict == compare.Inconclusive:
		return fmt.Errorf("the ends do not differ clearly enough to search between them: %s; raise --budget, or narrow --bench", found)
	}
	return fmt.Errorf("the ends do not differ by more than the threshold: %s; give an earlier --good, or lower --threshold", found)
}

// enterMerge searches the branch that the commit just found has merged. The answer stays the merge
// if the loss is not in the branch alone, as when two sound changes are slow together.
func (s *search) enterMerge(repository Repository) (entered bool, err error) {
	merge, outer := *s.result.Commit, *s.result
	branch, err := repository.Between(s.ctx, merge.Parents[0], merge.Parents[1])
	if err != nil || len(branch) < 2 {
		return false, err
	}
	s.expect(branch)
	ends, err := s.measure("comparing the merged branch", branch[0], branch[len(branch)-1], gate.Request{})
	if _, unusable := errors.AsType[*gate.UnusableError](err); unusable {
		return false, nil
	} else if err != nil || !s.isLoss(ends.Row) || s.loss(ends.Row) < mostOfLoss*s.loss(*outer.Step) {
		return false, err
	}
	if err := s.locate(branch, ends.Row); err != nil {
		return false, err
	}
	s.result.MergedBy = append(outer.MergedBy, merge)
	return true, nil
}
