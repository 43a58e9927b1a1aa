package ladder

import (
	"cmp"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
	"example.com/solvebench/internal/regress/verdict"
)

// Verdict says whether the versions of a job agree.
type Verdict string

const (
	Agree     Verdict = "agree"
	Differ    Verdict = "differ"
	NoVerdict Verdict = "no_verdict"
)

// threshold is the least difference, in percent, that makes one version faster than another.
const threshold = config.DefaultThreshold

// outcome is the verdict on one version against another, in the words of a table.
type outcome string

const (
	faster        outcome = "faster"
	slower        outcome = "slower"
	same          outcome = "the same"
	undecided     outcome = "undecided"
	tooFewSamples outcome = "unconfirmed"
)

// comparison is how a second version stands to a first.
type comparison struct {
	outcome outcome
	speedup float64 // above 1 if the second takes less time
}

// compareTimes judges the samples of two versions as compare does, whatever their order. Where that
// does not decide, it pairs them by their order, which cancels any drift if they were taken in turns.
func compareTimes(first, second []float64) comparison {
	outcomes := map[compare.Verdict]outcome{compare.Improved: faster, compare.Regressed: slower, compare.Unchanged: same, compare.Inconclusive: undecided}
	c := comparison{outcomes[compare.Times(first, second, threshold).Verdict], benchfile.Median(first) / benchfile.Median(second)}
	if c.outcome != undecided {
		return c
	}
	paired := verdict.Times(first, second, threshold)
	switch {
	case paired.Interval == nil:
		c.outcome = tooFewSamples
	case paired.Verdict != compare.Unchanged:
		c.outcome = outcomes[paired.Verdict]
	case paired.Interval.Low >= -threshold: // the gate's "unchanged" rules out only a loss
		c.outcome = same
	}
	if share := 1 + float64(paired.Delta)/100; paired.Interval != nil && share > 0 {
		c.speedup = 1 / share
	}
	return c
}

// direction returns 1 if the second version is ahead, -1 if the first is, and otherwise 0. With too
// few samples for a verdict, it goes by the medians.
func (c comparison) direction() int {
	if c.outcome == same || c.outcome == undecided {
		return 0
	}
	return cmp.Compare(c.speedup, 1)
}
