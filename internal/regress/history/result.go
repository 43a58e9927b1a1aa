package history

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate"
)

// Result is what a run did, and what the history shows in its span.
type Result struct {
	Threshold    float64        `json:"threshold_percent"`
	Commits      int            `json:"commits"`
	Measured     int            `json:"measured"` // by this run
	Reused       int            `json:"reused"`   // from before a rebase
	Benchmarks   int            `json:"benchmarks"`
	Inconclusive int            `json:"inconclusive"` // rows, among those that this run measured
	Findings     []*Finding     `json:"findings"`     // the newest first
	Skipped      []gate.Skipped `json:"skipped"`
	// Unsettled may have changed past the threshold, but the samples so far do not confirm it.
	Unsettled []compare.ID     `json:"unsettled,omitempty"`
	Page      string           `json:"page"`
	Warnings  compare.Warnings `json:"warnings"`
	Notes     []string         `json:"-"`

	gap          *gap              // nil if the whole question was answered
	possibleLoss float64           // the largest loss below a doubling that was neither confirmed nor ruled out, in percent
	alone        []checkout.Commit // measured, but compared with no earlier commit
	uncompared   []uncompared
	testFlags    []string
}

// uncompared is a benchmark that a commit edited so that the two sides could not run one version of it.
type uncompared struct {
	compare.ID
	commit checkout.Commit
}

// gap says why a run has no verdict.
type gap struct {
	summary string
	cause   error // what the compiler or the benchmark said, if anything
}

func (g *gap) Error() string {
	if g.cause == nil {
		return g.summary
	}
	return fmt.Sprintf("%s:\n%v", g.summary, g.cause)
}

// Incomplete returns why the run cannot say that there is no slowdown, or nil if it can.
func (r *Result) Incomplete() error {
	if r.gap == nil {
		return nil
	}
	return r.gap
}

// Failures counts the slowdowns that fail the run.
func (r *Result) Failures() int {
	return countSlowdowns(r.Findings, func(f *Finding) bool { return f.Fails })
}

// countSlowdowns counts once what one commit did to several units of a benchmark.
func countSlowdowns(findings []*Finding, keep func(*Finding) bool) int {
	slowdowns := map[[2]string]bool{}
	for _, f := range findings {
		if keep(f) {
			slowdowns[[2]string{f.Qualified(), f.Commit}] = true
		}
	}
	return len(slowdowns)
}

// Headline gives the verdict in one sentence.
func (r *Result) Headline() string {
	span := fmt.Sprintf("in %s (threshold %g%%)", display.Counted(r.Commits, "commit"), r.Threshold)
	switch {
	case r.Failures() > 0:
		return fmt.Sprintf("%s %s.", display.Counted(r.Failures(), "slowdown"), span)
	case r.gap != nil:
		return fmt.Sprintf("No verdict: %s.", r.gap.summary)
	case r.possibleLoss > 0:
		return fmt.Sprintf("No slowdown was confirmed %s, and none is above %.0f%%.", span, math.Ceil(r.possibleLoss))
	case slices.ContainsFunc(r.Findings, func(f *Finding) bool { return f.Verdict == compare.Regressed }):
		return fmt.Sprintf("No slowdown is still open %s.", span)
	}
	return fmt.Sprintf("No slowdown %s.", span)
}

// MarshalJSON puts the verdict before the result's fields.
func (r *Result) MarshalJSON() ([]byte, error) {
	type fields Result // without this method
	verdict := compare.Unchanged
	if r.Failures() > 0 {
		verdict = compare.Regressed
	} else if r.gap != nil || len(r.Unsettled) > 0 {
		verdict = compare.Inconclusive
	}
	return json.Marshal(struct {
		Verdict  compare.Verdict `json:"verdict"`
		Headline string          `json:"headline"`
		*fields
	}{verdict, r.Headline(), (*fields)(r)})
}
