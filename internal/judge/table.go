package judge

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/judge/lang"
)

// Format is a way of writing a table of results.
type Format string

const (
	Text     Format = "text"
	Markdown Format = "markdown"
	CSV      Format = "csv"
)

// Summary counts the verdicts of a class, and says whether any solution failed or was not judged.
func Summary(results []Result) (text string, failed, notJudged bool) {
	counts := map[Verdict]int{}
	for _, result := range results {
		counts[result.Verdict]++
	}
	text = fmt.Sprintf("%d of %s accepted", counts[Accepted], display.Counted(len(results), "file"))
	if counts[NotJudged] > 0 {
		text += fmt.Sprintf(", %d not judged", counts[NotJudged])
	}
	return text, counts[Accepted]+counts[NotJudged] < len(results), counts[NotJudged] > 0
}

// Table gives each result a row. It has bare numbers for a spreadsheet, and brief details for a terminal.
func Table(results []Result, format Format) string {
	header := []string{"file", "verdict", "cases", "time", "detail"}
	if format == CSV {
		header[3] = "seconds"
	}
	rows := display.NewTable(header...).AlignRight(2, 3)
	for _, result := range results {
		cases, seconds, detail := display.Count(result.Cases()), "", classDetail(result)
		if format == CSV {
			cases = strconv.Itoa(result.Cases())
		}
		if result.Placement != nil {
			timing := result.Placement.Timings[len(result.Placement.Timings)-1]
			seconds, detail = display.Seconds(Seconds(timing.Solution)), "timed on "+timing.ID
			if format == CSV {
				seconds = strconv.FormatFloat(Seconds(timing.Solution), 'g', 3, 64)
			}
		}
		if result.Claim != nil && result.Growth != nil {
			detail = claimDetail(result, detail)
		}
		if most := 72; format == Text && len([]rune(detail)) > most {
			detail = string([]rune(detail)[:most-1]) + "…"
		}
		rows.Add(result.Name, result.Verdict.Words(), cases, seconds, detail)
	}
	switch format {
	case CSV:
		return rows.CSV()
	case Markdown:
		return rows.Markdown()
	}
	return rows.Text("")
}

func classDetail(result Result) string {
	if unusable, ok := errors.AsType[*lang.Unusable](result.Err); ok && unusable.Detail != "" {
		if strings.Contains(unusable.Reason, "; ") { // it says what to do
			return unusable.Reason
		}
		return firstComplaint(unusable.Detail)
	}
	detail := causeOf(result)
	if result.Failure != nil {
		const shownCalls = 1
		example := result.counterexample()
		if calls := len(example.Before); calls > shownCalls {
			example.Before = nil
			detail = "after " + display.Counted(calls, "call") + ", " + example.Summary()
		} else {
			detail = example.Summary()
		}
	}
	detail, _, _ = strings.Cut(detail, "\n")
	return detail
}

// claimDetail puts the growth first, since it is what a claim is judged on.
func claimDetail(result Result, detail string) string {
	growth := result.Growth.words(result.Game)
	if like := result.Growth.Like; like != nil {
		growth = "grows like " + like.Name + ": " + growth
	}
	if result.ClaimUndecided() {
		growth = "claim undecided; " + growth
	}
	return strings.TrimSuffix(growth+"; "+detail, "; ")
}

// firstComplaint passes over the lines with which a compiler leads up to an error.
func firstComplaint(output string) string {
	lines := strings.Split(output, "\n")
	for _, line := range lines {
		if strings.Contains(line, "error:") {
			return line
		}
	}
	return lines[0]
}
