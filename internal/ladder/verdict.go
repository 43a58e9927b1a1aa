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

// outcome is the gate's verdict on one version against another, in the words of a table.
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

// compareTimes applies the gate's test to the samples of two versions, paired by their order.
func compareTimes(first, second []float64) comparison {
	change := verdict.Times(first, second, threshold)
	c := comparison{outcome: undecided, speedup: benchfile.Median(first) / benchfile.Median(second)}
	if share := 1 + float64(change.Delta)/100; change.Interval != nil && share > 0 {
		c.speedup = 1 / share
	}
	switch {
	case change.Interval == nil:
		c.outcome = tooFewSamples
	case change.Verdict == compare.Improved:
		c.outcome = faster
	case change.Verdict == compare.Regressed:
		c.outcome = slower
	case change.Verdict == compare.Unchanged:
		c.outcome = same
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
