package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/ladder"
)

// summariseFile is `ladder --from`. It writes only the page, since the samples are saved already.
func (f *ladderFlags) summariseFile(cmd *cobra.Command) error {
	page := filepath.Join(f.output, ladder.PageFile)
	if f.output != "" {
		if err := errors.Join(files.CheckOutputs([]string{f.from}, page), ladder.CheckPage(page)); err != nil {
			return err
		}
	}
	results, err := readResults(cmd, f.from)
	if err != nil {
		return err
	}
	printWarnings(cmd, results.Warnings)
	run := ladder.Run{
		Results: results, Versions: f.games.impls, Title: filepath.Base(results.Name),
		Notes: append([]string{savedRunCaveat}, results.Warnings...),
	}
	var failure error
	if results.Failure != nil {
		failure = fmt.Errorf("the run in the file is not whole: %w", results.Failure)
		run.Failures = []string{"The run in the file is not whole: " + results.Failure.Error()}
	}
	report, err := ladder.Analyse(run)
	if err != nil {
		return errors.Join(err, failure)
	}
	closing := []string{savedRunCaveat}
	if f.output != "" {
		if err = report.SavePage(cmd.Context(), f.output); err == nil {
			closing = append(closing, "The page is "+display.Printable(page)+".")
		}
	}
	if f.json {
		return errors.Join(failure, err, printJSON(cmd, report))
	}
	io.WriteString(cmd.OutOrStdout(), report.Tables()+"\n"+report.Summary(nil, closing))
	return errors.Join(failure, err)
}

const savedRunCaveat = "A saved file does not show that the versions agree. Unless they were timed in turns, " +
	"a drift of the machine counts as a difference."
