package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/foreign"
	"example.com/solvebench/internal/inputtext"
	"example.com/solvebench/internal/judge"
	"example.com/solvebench/internal/table"
	"example.com/solvebench/internal/units"
)

var classFormats = map[string]func(*table.Table) string{
	"text":     func(rows *table.Table) string { return rows.Text("") },
	"markdown": (*table.Table).Markdown,
	"csv":      (*table.Table).CSV,
}

func (f *judgeFlags) runClass(cmd *cobra.Command, game impl.Game, folder string) error {
	if f.output != "" {
		return errors.New("-o saves the times of one solution; to save a folder's table, redirect stdout")
	}
	submissions, others, err := judge.Class(folder)
	if err != nil {
		return err
	}
	for _, name := range others {
		printNote(cmd, fmt.Sprintf("left out %s, which is no readable %s file", table.Printable(name), foreign.Extensions))
	}
	clearProgress := f.showProgress(cmd)
	results, err := judge.RunClass(cmd.Context(), game, submissions, f.options, f.jobs)
	clearProgress()
	if err != nil {
		return err
	}
	if f.json {
		err = printJSON(cmd, newClassDocument(game, results, others))
	} else {
		_, err = io.WriteString(cmd.OutOrStdout(), classFormats[f.format](classTable(game, results, f.format)))
	}
	return cmp.Or(err, concludeClass(cmd, results))
}

func concludeClass(cmd *cobra.Command, results []judge.Result) error {
	counts := map[judge.Verdict]int{}
	for _, result := range results {
		counts[result.Verdict]++
		for _, note := range result.Notes {
			printNote(cmd, table.Printable(result.Name)+": "+printableLines("", note))
		}
	}
	summary := fmt.Sprintf("%d of %s accepted", counts[judge.Accepted], units.Counted(len(results), "file"))
	if counts[judge.NotJudged] > 0 {
		summary += fmt.Sprintf(", %d not judged", counts[judge.NotJudged])
	}
	switch len(results) {
	case counts[judge.Accepted]:
		return nil
	case counts[judge.Accepted] + counts[judge.NotJudged]:
		return errors.New(summary)
	}
	return checkFailed(summary)
}

// classTable has bare numbers for a spreadsheet, and brief details for a terminal.
func classTable(game impl.Game, results []judge.Result, format string) *table.Table {
	header := []string{"file", "verdict", "cases", "time", "detail"}
	if format == "csv" {
		header[3] = "seconds"
	}
	rows := table.New(header...).AlignRight(2, 3)
	for _, result := range results {
		cases, seconds, detail := units.Count(result.Cases()), "", classDetail(game, result)
		if format == "csv" {
			cases = strconv.Itoa(result.Cases())
		}
		if result.Placement != nil {
			timing := result.Placement.Timings[len(result.Placement.Timings)-1]
			seconds, detail = units.Seconds(judge.Seconds(timing.Solution)), "timed on "+timing.ID
			if format == "csv" {
				seconds = strconv.FormatFloat(judge.Seconds(timing.Solution), 'g', 3, 64)
			}
		}
		if most := 72; format == "text" && len([]rune(detail)) > most {
			detail = string([]rune(detail)[:most-1]) + "…"
		}
		rows.Add(result.Name, verdictWords(result.Verdict), cases, seconds, detail)
	}
	return rows
}

func classDetail(game impl.Game, result judge.Result) string {
	if unusable, ok := errors.AsType[*foreign.Unusable](result.Err); ok && unusable.Detail != "" {
		return firstComplaint(unusable.Detail)
	}
	cause, _, _ := strings.Cut(causeOf(result), "\n")
	failure := result.Failure
	if failure == nil {
		return cause
	}
	detail := "on " + inputtext.Brief(game, failure.Input)
	if calls := len(failure.Before); calls == 1 {
		detail += " after " + inputtext.Brief(game, failure.Before[0])
	} else if calls > 1 {
		detail += " after " + units.Counted(calls, "call")
	}
	if failure.Got != nil && failure.Want != nil {
		cause = fmt.Sprintf("got %s, want %s", game.AnswerOf(failure.Input, *failure.Got), game.AnswerOf(failure.Input, *failure.Want))
	}
	return detail + ": " + cause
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
