package history

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
)

// These keep a report short, and far within the size of a job summary. The page has everything.
const (
	mostFailures = 50
	mostOthers   = 5
	longestText  = 400 // of a subject, a name or a reason
)

// item is a line of the report, and the lines that explain it. The text and the page both show items.
type item struct {
	Title   string
	Details []string
	// Command shows the cause of a slowdown, and Trailer accepts it.
	Command, Trailer string
	Finding          *Finding
}

// outline is a result in words, each kind with the newest first.
type outline struct{ Failures, Unsettled, Changes, Skipped, Notes []item }

func (r *Result) outline() (o outline) {
	ids := slices.Clone(r.Unsettled)
	for _, f := range r.Findings {
		ids = append(ids, f.ID)
	}
	for _, u := range r.uncompared {
		ids = append(ids, u.ID)
	}
	name := compare.Namer(ids)
	for _, f := range r.Findings {
		it := item{Title: fmt.Sprintf("%s: %s %s %s", f.label(), name(f.ID), f.Unit, f.size()), Finding: f}
		it.Details = slices.DeleteFunc([]string{describeInterval(f.Interval), f.place(), f.AcceptedBy}, func(detail string) bool { return detail == "" })
		if !f.Fails {
			o.Changes = append(o.Changes, it)
			continue
		}
		it.Command, it.Trailer = f.command(r.testFlags), fmt.Sprintf("%s: %s", config.Trailer, "^"+regexp.QuoteMeta(f.Benchmark)+"$")
		// What holds for several units of a benchmark is said after the last of them.
		if n := len(o.Failures); n > 0 && o.Failures[n-1].Command == it.Command {
			last := &o.Failures[n-1]
			last.Details, last.Command, last.Trailer = last.Details[:len(last.Details)-1], "", ""
		}
		o.Failures = append(o.Failures, it)
	}
	for _, id := range r.Unsettled {
		o.Unsettled = append(o.Unsettled, item{Title: "not settled: " + name(id)})
	}
	for _, u := range r.uncompared {
		o.Unsettled = append(o.Unsettled, item{Title: fmt.Sprintf("edited, and so not compared: %s at %s", name(u.ID), u.commit)})
	}
	for _, commit := range slices.Backward(r.Skipped) {
		o.Skipped = append(o.Skipped, item{Title: commit.String()})
	}
	for _, commit := range slices.Backward(r.alone) {
		o.Skipped = append(o.Skipped, item{Title: "not compared with an earlier commit: " + commit.String()})
	}
	if len(r.Unsettled) > 0 {
		o.Notes = append(o.Notes, item{Title: "the next commit measures again what is not settled; or run with --retry and a larger --budget"})
	} else if r.Inconclusive > 0 {
		o.Notes = append(o.Notes, item{Title: display.Counted(r.Inconclusive, "inconclusive row") +
			" may hide a step; a larger --budget or a quieter machine settles more"})
	}
	return o
}

// items returns the first items of each kind.
func (r *Result) items() []item {
	o := r.outline()
	return slices.Concat(firstOf(o.Failures, mostFailures, "more slowdown"), firstOf(o.Unsettled, mostOthers, "more benchmark"),
		firstOf(o.Changes, mostOthers, "earlier change"), firstOf(o.Skipped, mostOthers, "more skipped commit"), o.Notes)
}

// lines returns the details and the command.
func (it item) lines() []string {
	if it.Command == "" {
		return it.Details
	}
	return append(slices.Clone(it.Details), "to see why: "+it.Command)
}

func firstOf(items []item, most int, noun string) []item {
	if len(items) <= most {
		return items
	}
	return append(items[:most:most], item{Title: fmt.Sprintf("and %s", display.Counted(len(items)-most, noun))})
}

// label returns the kind and the status of a finding, such as "step (accepted)".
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

func describeInterval(interval *compare.Interval) string {
	if interval == nil || interval.Low == interval.High {
		return ""
	}
	return fmt.Sprintf("95%% interval %s to %s", interval.Low, interval.High)
}

// size returns the change in percent, with the figures of a count.
func (f *Finding) size() string { return describeChange(f.Delta, f.figures) }

func describeChange(change compare.Percent, figures string) string {
	switch {
	case figures == "":
		return change.String()
	case math.IsInf(float64(change), 0):
		return figures
	}
	return fmt.Sprintf("%s (%s)", change, figures)
}

// command returns the command that profiles both ends.
func (f *Finding) command(testFlags []string) string {
	// The pattern is always quoted, since some shells give ^ a meaning.
	pattern := "'" + strings.ReplaceAll(gotest.ExactPattern(f.Benchmark), "'", `'\''`) + "'"
	command := fmt.Sprintf("solvebench gate --base %.12s --head %.12s --bench %s %s", f.Since, f.Commit, pattern, display.ShellWord(f.Package))
	if len(testFlags) > 0 {
		command += " --"
	}
	for _, flag := range testFlags {
		command += " " + display.ShellWord(flag)
	}
	return command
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
		lines = append(lines, item.Title)
		for _, detail := range item.lines() {
			lines = append(lines, "    "+detail)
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
		warnings = append(warnings, item{Title: "warning: " + warning})
	}
	var out strings.Builder
	fmt.Fprintf(&out, "### Benchmark history: %s\n\n", r.Headline())
	for _, item := range append(items, firstOf(warnings, mostOthers, "more warning")...) {
		out.WriteString("- " + escape(item.Title) + "\n")
		for _, detail := range item.lines() {
			out.WriteString("  - " + escape(detail) + "\n")
		}
	}
	for _, line := range r.footer() {
		out.WriteString("\n" + escape(line) + "\n")
	}
	return out.String()
}
