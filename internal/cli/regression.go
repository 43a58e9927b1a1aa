package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/regress/compare"
)

// verdictFlags are the flags that compare and gate share.
type verdictFlags struct {
	formatFlags
	strict bool
	all    bool
	settingsFlags
}

// reportFormat has a short form, and one for --all.
type reportFormat struct {
	name        string
	short, full func(*compare.Report) string
}

var reportFormats = []reportFormat{
	{"text", (*compare.Report).Text, (*compare.Report).FullText},
	{"markdown", (*compare.Report).Markdown, (*compare.Report).FullMarkdown},
	{"csv", (*compare.Report).CSV, (*compare.Report).CSV},
}

func (f *verdictFlags) addTo(cmd *cobra.Command) {
	f.settingsFlags.addTo(cmd)
	cmd.Flags().Var(&f.floor, "floor", "the smallest change of a time that counts, such as 2ns")
	cmd.Flags().BoolVar(&f.all, "all", false, "list every row, the unchanged ones too")
	cmd.Flags().BoolVar(&f.strict, "strict", false, "exit with status 2 unless every row rules out a loss beyond its threshold")
	var names []string
	for _, format := range reportFormats {
		names = append(names, format.name)
	}
	f.formatFlags.addTo(cmd, names...)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error { return f.checkFormat(cmd) }
}

func (f *verdictFlags) render(report *compare.Report, name string) string {
	format := reportFormats[slices.IndexFunc(reportFormats, func(format reportFormat) bool { return format.name == name })]
	if f.all {
		return format.full(report)
	}
	return format.short(report)
}

// conclude prints the report and turns its verdicts into the command's outcome.
func (f *verdictFlags) conclude(cmd *cobra.Command, report *compare.Report) error {
	if !f.asJSON {
		io.WriteString(cmd.OutOrStdout(), f.render(report, f.format))
	} else if err := printJSON(cmd, report); err != nil {
		return err
	}
	printWarnings(cmd, report.Warnings)
	switch status, reason := report.Outcome(f.strict); status {
	case compare.Failed:
		return checkFailed(reason)
	case compare.NoVerdict:
		return errors.New(reason)
	}
	return nil
}

func printWarnings(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), "warning:", display.Printable(warning))
	}
}

// appendSummary appends, as a job summary may hold the text of earlier commands.
func appendSummary(cmd *cobra.Command, path, markdown string) error {
	if path == "" {
		return nil
	}
	return files.Append(cmd.Context(), path, []byte("\n"+markdown))
}

// outputFolder returns dir, or if that is "" the repository's temporary folder for the command.
func outputFolder(ctx context.Context, cmd *cobra.Command, dir string) (string, error) {
	if dir != "" {
		return dir, nil
	}
	repository, err := checkout.Open(ctx, "")
	if err != nil {
		return "", err
	}
	return repository.OutputFolder(cmd.Name())
}
