package bisect

import (
	"encoding/json"
	"fmt"
	"strings"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate"
)

// Outcome says how far the search got.
type Outcome string

const (
	Found  Outcome = "found"  // one commit
	Spread Outcome = "spread" // a range, several of whose commits each lose a part
	Hidden Outcome = "hidden" // a range, of which all but the last commit had to be skipped
)

// Result is the answer, and what it rests on.
type Result struct {
	Outcome  Outcome           `json:"outcome"`
	Commit   *checkout.Commit  `json:"-"`               // the first slow one, if it was found
	Range    []checkout.Commit `json:"range,omitempty"` // otherwise, the oldest first
	LastFast checkout.Commit   `json:"last_fast"`
	// MergedBy are the merges that brought the answer to the bad commit, the outermost first.
	MergedBy []checkout.Commit `json:"merged_by,omitempty"`
	// Step is from LastFast to the commit, or to the end of the range, in samples of its own.
	Step *compare.Row `json:"step"`

	Good        checkout.Commit  `json:"good"`
	Bad         checkout.Commit  `json:"bad"`
	Total       compare.Row      `json:"total"`
	AlsoWorse   []compare.ID     `json:"also_worse,omitempty"`
	Skipped     []gate.Skipped   `json:"skipped"`
	Comparisons int              `json:"comparisons"`
	Warnings    compare.Warnings `json:"warnings"`

	Evidence *gate.Result `json:"-"` // behind Step
}

// MarshalJSON puts the commit's hash and subject at the top. They are null for a range.
func (r *Result) MarshalJSON() ([]byte, error) {
	type fields Result // without this method
	var hash, subject *string
	if r.Commit != nil {
		hash, subject = &r.Commit.Hash, &r.Commit.Subject
	}
	return json.Marshal(struct {
		Hash    *string `json:"commit"`
		Subject *string `json:"subject"`
		*fields
	}{hash, subject, (*fields)(r)})
}

// mostListed keeps a long range from burying its figures. JSON has every commit.
const mostListed = 20

// Text returns the answer, the size of the step and its cause, and then how it was reached.
func (r *Result) Text() string {
	var out strings.Builder
	line := func(format string, args ...any) {
		out.WriteString(display.Printable(fmt.Sprintf(format, args...)) + "\n")
	}
	switch r.Outcome {
	case Found:
		line("first slow commit: %s", r.Commit)
	case Spread:
		line("No one commit is to blame: the loss is spread over the range %s..%s.", r.LastFast.Short(), r.Range[len(r.Range)-1].Short())
	case Hidden:
		line("Skipped commits hide the first slow one. It is in the range %s..%s.", r.LastFast.Short(), r.Range[len(r.Range)-1].Short())
	}
	for i, commit := range r.Range {
		if i == mostListed {
			line("    and %s", display.Counted(len(r.Range)-i, "later commit"))
			break
		}
		line("    %s", commit)
	}
	for _, merge := range r.MergedBy {
		line("merged by: %s", merge)
	}
	line("")
	line("%s %s %s against %s", r.Step.Benchmark, r.Step.Unit, r.Step.Delta, r.LastFast.Short())
	line("    %s", r.Step.Figures())
	if r.Step.Unlike {
		line("    the benchmark itself changed, so the code may not be to blame: %s", strings.Join(r.Step.OwnChanges, ", "))
	}
	for _, cause := range r.Step.Causes() {
		line("    %s", cause)
	}
	line("")
	line("The ends, %s and %s, differ by %s. The search took %s.",
		r.Good.Short(), r.Bad.Short(), r.Total.Delta, display.Counted(r.Comparisons, "comparison"))
	for _, skipped := range r.Skipped {
		line("%s", skipped)
	}
	if len(r.AlsoWorse) > 0 {
		line("%s also got worse, such as %s. To follow one of them, narrow --bench.",
			display.Counted(len(r.AlsoWorse), "other benchmark"), r.AlsoWorse[0].Qualified())
	}
	return out.String()
}
