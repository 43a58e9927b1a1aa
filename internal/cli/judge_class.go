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
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/judge"
	"example.com/solvebench/internal/judge/lang"
	"example.com/solvebench/internal/problem/input"
)

var classFormats = map[string]func(*display.Table) string{
	"text":     func(rows *display.Table) string { return rows.Text("") },
	"markdown": (*display.Table).Markdown,
	"csv":      (*display.Table).CSV,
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
		printNote(cmd, fmt.Sprintf("left out %s, which is no readable %s file", display.Printable(name), lang.Extensions))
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
			printNote(cmd, display.Printable(result.Name)+": "+printableLines("", note))
		}
	}
	summary := fmt.Sprintf("%d of %s accepted", counts[judge.Accepted], display.Counted(len(results), "file"))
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
func classTable(game impl.Game, results []judge.Result, format string) *display.Table {
	header := []string{"file", "verdict", "cases", "time", "detail"}
	if format == "csv" {
		header[3] = "seconds"
	}
	rows := display.NewTable(header...).AlignRight(2, 3)
	for _, result := range results {
		cases, seconds, detail := display.Count(result.Cases()), "", classDetail(game, result)
		if format == "csv" {
			cases = strconv.Itoa(result.Cases())
		}
		if result.Placement != nil {
			timing := result.Placement.Timings[len(result.Placement.Timings)-1]
			seconds, detail = display.Seconds(judge.Seconds(timing.Solution)), "timed on "+timing.ID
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
	if unusable, ok := errors.AsType[*lang.Unusable](result.Err); ok && unusable.Detail != "" {
		return firstComplaint(unusable.Detail)
	}
	cause, _, _ := strings.Cut(causeOf(result), "\n")
	failure := result.Failure
	if failure == nil {
		return cause
	}
	detail := "on " + input.Brief(game, failure.Input)
	if calls := len(failure.Before); calls == 1 {
		detail += " after " + input.Brief(game, failure.Before[0])
	} else if calls > 1 {
		detail += " after " + display.Counted(calls, "call")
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
