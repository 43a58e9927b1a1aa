package judge

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/bench/workload"
	"example.com/solvebench/internal/judge/lang"
)

// Report is the results of one run: one for a file or a command, or one for each solution in a folder.
type Report struct {
	Results []Result

	isClass     bool
	leftOut     []string // the folder's other files
	mustBeTimed bool     // its times are to be saved
}

// Notes returns the remarks that go to stderr, made safe for a terminal.
func (r Report) Notes() []string {
	var notes []string
	for _, name := range r.leftOut {
		notes = append(notes, fmt.Sprintf("left out %s, which is no readable %s file", display.Printable(name), lang.Extensions()))
	}
	for _, result := range r.Results {
		for _, note := range result.Notes {
			if r.isClass {
				note = display.Printable(result.Name) + ": " + note
			}
			notes = append(notes, printableLines("", note))
		}
	}
	return notes
}

// Outcome returns a description of the failure if a solution failed. Otherwise it returns an error if
// a question was left open, such as a file that was not judged or a claim that is undecided.
func (r Report) Outcome() (failure string, err error) {
	counts := map[Verdict]int{}
	for _, result := range r.Results {
		counts[result.Verdict]++
	}
	summary := fmt.Sprintf("%d of %s accepted", counts[Accepted], display.Counted(len(r.Results), "file"))
	if counts[NotJudged] > 0 {
		summary += fmt.Sprintf(", %d not judged", counts[NotJudged])
	}
	undecided := "the claim is undecided for some solutions; judge one alone to see why"
	first := r.Results[0]
	if !r.isClass {
		summary, undecided = "not accepted: "+first.Verdict.words(), "the claim is undecided"
		if first.Err != nil {
			summary = display.Printable(first.Name) + ": " + printableLines("", first.Err.Error())
		}
	}
	switch {
	case counts[Accepted]+counts[NotJudged] < len(r.Results):
		return summary, nil
	case counts[NotJudged] > 0:
		return "", errors.New(summary)
	case slices.ContainsFunc(r.Results, Result.claimUndecided):
		return "", errors.New(undecided)
	case r.mustBeTimed && first.Timings == nil:
		return "", errors.New("there are no times for -o to save")
	}
	return "", nil
}

// GoFormat returns the samples of a single solution in the Go benchmark format, or nil if it was not
// timed. It leaves our solvers out, so that a comparison of two attempts is about them alone.
func (r Report) GoFormat() []byte {
	result := r.Results[0]
	if result.Timings == nil {
		return nil
	}
	var text bytes.Buffer
	out := benchfile.NewSolverWriter(&text)
	for _, timing := range result.Timings {
		name := workload.Workload{Benchmark: workload.Solve, Game: result.Game, ID: timing.Workload}.Name(solverName)
		for _, sample := range timing.Samples {
			out.Result("Benchmark"+name, sample.N, benchfile.Nanoseconds(sample.Nanoseconds))
		}
	}
	return text.Bytes()
}

// Format returns the report as "text", "markdown" or "csv". A single solution is described in full as
// text. Otherwise each solution gets a row of a table.
func (r Report) Format(format string) string {
	switch {
	case format == "csv":
		return r.table("seconds", strconv.Itoa, func(seconds float64) string { return strconv.FormatFloat(seconds, 'g', 3, 64) }, 0).CSV()
	case format == "markdown":
		return r.table("time", display.Count, display.Seconds, 0).Markdown()
	case r.isClass:
		const longestDetail = 72
		return r.table("time", display.Count, display.Seconds, longestDetail).Text("")
	}
	return r.Results[0].text()
}

// table returns a row for each result, with its figures written by the given functions. Details are cut
// to longestDetail characters, unless that is 0.
func (r Report) table(timeTitle string, count func(int) string, seconds func(float64) string, longestDetail int) *display.Table {
	rows := display.NewTable("file", "verdict", "cases", timeTitle, "detail").AlignRight(2, 3)
	for _, result := range r.Results {
		time, detail := "", []rune(result.detail())
		if result.Timings != nil {
			time = seconds(medianSeconds(result.Timings[len(result.Timings)-1].Samples))
		}
		if longestDetail > 0 && len(detail) > longestDetail {
			detail = append(detail[:longestDetail-1], '…')
		}
		rows.Add(result.Name, result.Verdict.words(), count(result.cases()), time, string(detail))
	}
	return rows
}

// detail returns one line about a result. With a claim, the growth comes first.
func (r Result) detail() string {
	var parts []string
	if r.Claim != nil && r.Growth != nil {
		if r.claimUndecided() {
			parts = append(parts, "claim undecided")
		}
		growth := r.Growth.words(r.Game)
		if r.Growth.Like != nil {
			growth = "grows like " + r.Growth.Like.Name + ": " + growth
		}
		parts = append(parts, growth)
	}
	switch unusable, isUnusable := errors.AsType[*lang.Unusable](r.Err); {
	case r.Timings != nil:
		parts = append(parts, "timed on "+r.Timings[len(r.Timings)-1].Workload)
	case r.Failure != nil:
		example, after := r.counterexample(), ""
		if calls := len(example.Before); calls > 1 {
			example.Before, after = nil, "after "+display.Counted(calls, "call")+", "
		}
		parts = append(parts, after+example.Summary())
	case isUnusable:
		parts = append(parts, unusable.Summary())
	case r.Err != nil:
		parts = append(parts, r.Err.Error())
	}
	line, _, _ := strings.Cut(strings.Join(parts, "; "), "\n")
	return line
}
