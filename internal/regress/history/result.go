package history

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
	"example.com/solvebench/internal/regress/revisions"
)

// Result is what a run did, and what the history shows in its span.
type Result struct {
	Threshold    float64             `json:"threshold_percent"`
	Commits      int                 `json:"commits"`
	Measured     int                 `json:"measured"` // by this run
	Reused       int                 `json:"reused"`   // from before a rebase
	Benchmarks   int                 `json:"benchmarks"`
	Inconclusive int                 `json:"inconclusive"` // rows, among those that this run measured
	Findings     []*Finding          `json:"findings"`     // the newest first
	Skipped      []revisions.Skipped `json:"skipped"`
	// Unsettled may have changed past the threshold, but the samples so far do not confirm it.
	Unsettled []compare.ID `json:"unsettled,omitempty"`
	Page      string       `json:"page"`
	Warnings  []string     `json:"warnings"`
	Notes     []string     `json:"-"`
	// Incomplete is set if the last commit could not be measured, so that nothing is known of it.
	Incomplete error `json:"-"`
}

func (r *Result) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(r.Warnings, warning) {
		r.Warnings = append(r.Warnings, warning)
	}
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
	case r.Incomplete != nil:
		return "No verdict: the last commit could not be measured."
	case len(r.Unsettled) > 0:
		return fmt.Sprintf("No slowdown was confirmed %s, but %s could not be judged.", span, display.Counted(len(r.Unsettled), "benchmark"))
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
	} else if r.Incomplete != nil || len(r.Unsettled) > 0 {
		verdict = compare.Inconclusive
	}
	return json.Marshal(struct {
		Verdict  compare.Verdict `json:"verdict"`
		Headline string          `json:"headline"`
		*fields
	}{verdict, r.Headline(), (*fields)(r)})
}

// These keep a report short, and far within the size of a job summary. The page has everything.
const (
	mostFailures = 50
	mostOthers   = 5
	longestText  = 200 // of a subject, a name or a reason
)

// item is a line of the report, and the lines that explain it.
type item struct {
	title   string
	details []string
}

func (r *Result) items() []item {
	ids := slices.Clone(r.Unsettled)
	for _, f := range r.Findings {
		ids = append(ids, f.ID)
	}
	name := compare.Namer(ids)
	var failures, unsettled, others, skipped, warnings []item
	for i, f := range r.Findings {
		title := fmt.Sprintf("%s: %s %s %s", f.label(), name(f.ID), f.Unit, f.Delta)
		// What holds for several units of a benchmark is said after the last of them.
		next := r.Findings[min(i+1, len(r.Findings)-1)]
		repeats := next != f && next.ID == f.ID && next.place() == f.place() && next.Status == f.Status
		switch {
		case f.Fails && repeats:
			failures = append(failures, item{title, []string{f.certainty()}})
		case f.Fails:
			failures = append(failures, item{title, []string{f.certainty(), f.place(), f.advice()}})
		case repeats:
			others = append(others, item{title: title})
		default:
			others = append(others, item{title, []string{f.place(), f.AcceptedBy}})
		}
	}
	for _, id := range r.Unsettled {
		unsettled = append(unsettled, item{title: "not settled: " + name(id)})
	}
	if unsettled = firstOf(unsettled, mostOthers, "more benchmark"); len(unsettled) > 0 {
		unsettled[len(unsettled)-1].details = []string{"the next commit measures this again; or run with --retry and a larger --budget"}
	}
	for _, commit := range slices.Backward(r.Skipped) {
		skipped = append(skipped, item{title: commit.String()})
	}
	if r.Inconclusive > 0 {
		warnings = append(warnings, item{title: display.Counted(r.Inconclusive, "inconclusive row") +
			" may hide a step; a larger --budget or a quieter machine settles more"})
	}
	return slices.Concat(firstOf(failures, mostFailures, "more slowdown"), unsettled, firstOf(others, mostOthers, "earlier change"),
		firstOf(skipped, mostOthers, "more skipped commit"), warnings)
}

func firstOf(items []item, most int, noun string) []item {
	if len(items) <= most {
		return items
	}
	return append(items[:most:most], item{title: fmt.Sprintf("and %s", display.Counted(len(items)-most, noun))})
}

// label names a finding in a word or two.
func (f *Finding) label() string {
	switch {
	case f.Verdict == compare.Improved:
		return "improved"
	case f.Status == Open:
		return string(f.Kind)
	}
	return fmt.Sprintf("%s (%s)", f.Kind, f.Status)
}

func (f *Finding) place() string {
	if f.commit-f.since == 1 {
		return fmt.Sprintf("at %.12s %s", f.Commit, f.Subject)
	}
	return fmt.Sprintf("over %s, from %.12s to %.12s %s", display.Counted(f.commit-f.since, "commit"), f.Since, f.Commit, f.Subject)
}

func (f *Finding) certainty() string {
	if f.Interval == nil {
		return ""
	}
	return fmt.Sprintf("95%% interval %s to %s", f.Interval.Low, f.Interval.High)
}

// advice is the command that profiles both ends.
func (f *Finding) advice() string {
	levels := strings.Split(f.Benchmark, "/")
	return fmt.Sprintf("to see why: solvebench gate --base %.12s --head %.12s --bench %s", f.Since, f.Commit, display.ShellWord(levels[0]))
}

func (r *Result) footer() []string {
	done := fmt.Sprintf("This run measured %s.", display.Counted(r.Measured, "commit"))
	if r.Reused > 0 {
		done += fmt.Sprintf(" It reused %d from before a rebase.", r.Reused)
	}
	lines := []string{done + " The page is " + r.Page}
	if r.Failures() > 0 {
		lines = append(lines, fmt.Sprintf("To accept a slowdown, commit the trailer '%s: PATTERN', or run with --accept PATTERN once.", config.Trailer))
	}
	return lines
}

// Text returns the verdict, then each slowdown, then the latest other changes.
func (r *Result) Text() string {
	lines := []string{r.Headline(), ""}
	for _, item := range r.items() {
		lines = append(lines, item.title)
		for _, detail := range item.details {
			if detail != "" {
				lines = append(lines, "    "+detail)
			}
		}
	}
	var out strings.Builder
	for _, line := range slices.Compact(slices.Concat(lines, []string{""}, r.footer())) {
		out.WriteString(display.Printable(line) + "\n")
	}
	return out.String()
}

// Markdown is [Result.Text] for a job summary, with the warnings.
func (r *Result) Markdown() string {
	escape := func(text string) string { return display.EscapeMarkdown(fmt.Sprintf("%.*s", longestText, text)) }
	items := r.items()
	var warnings []item
	for _, warning := range r.Warnings {
		warnings = append(warnings, item{title: "warning: " + warning})
	}
	var out strings.Builder
	fmt.Fprintf(&out, "### Benchmark history: %s\n\n", r.Headline())
	for _, item := range append(items, firstOf(warnings, mostOthers, "more warning")...) {
		out.WriteString("- " + escape(item.title) + "\n")
		for _, detail := range item.details {
			if detail != "" {
				out.WriteString("  - " + escape(detail) + "\n")
			}
		}
	}
	for _, line := range r.footer() {
		out.WriteString("\n" + escape(line) + "\n")
	}
	return out.String()
}
