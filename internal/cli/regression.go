package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
)

func regressionCommands() []*cobra.Command {
	return []*cobra.Command{newCompareCommand(), newGateCommand(), newBisectCommand(), newHistoryCommand()}
}

// verdictFlags are the flags that compare and gate share.
type verdictFlags struct {
	format string
	asJSON bool
	strict bool
	all    bool
	settingsFlags
}

// reportFormats has each format in its short form, and in the form for --all.
var reportFormats = map[string]struct{ short, full func(*compare.Report) string }{
	"text":     {(*compare.Report).Text, (*compare.Report).FullText},
	"markdown": {(*compare.Report).Markdown, (*compare.Report).FullMarkdown},
	"csv":      {(*compare.Report).CSV, (*compare.Report).CSV},
}

// settingsFlags are the flags of every command that reads the repository's settings.
type settingsFlags struct {
	threshold percentFlag
	file      string
}

func (f *settingsFlags) addTo(cmd *cobra.Command) {
	f.threshold = config.DefaultThreshold
	cmd.Flags().Var(&f.threshold, "threshold", "the smallest measured change that counts, in percent")
	cmd.Flags().StringVar(&f.file, "config", "", "read the settings from `FILE` (default: the module's "+config.FileName+")")
}

// settings reads the file, and lets --threshold replace its general threshold.
func (f *settingsFlags) settings(cmd *cobra.Command, packages []string) (settings *config.Settings, err error) {
	if f.file != "" {
		settings, err = config.Read(f.file)
	} else {
		settings, err = config.Find("", packages)
	}
	if err == nil && cmd.Flags().Changed("threshold") {
		settings.Threshold = float64(f.threshold)
	}
	return settings, err
}

func (f *verdictFlags) addTo(cmd *cobra.Command) {
	f.settingsFlags.addTo(cmd)
	cmd.Flags().BoolVar(&f.all, "all", false, "list every row, the unchanged ones too")
	cmd.Flags().StringVar(&f.format, "format", "text", "text, markdown, csv or json")
	cmd.Flags().BoolVar(&f.strict, "strict", false, "fail on inconclusive rows too")
	addJSONFlag(cmd, &f.asJSON)
	cmd.RegisterFlagCompletionFunc("format",
		cobra.FixedCompletions([]string{"text", "markdown", "csv", "json"}, cobra.ShellCompDirectiveNoFileComp))
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case f.format == "json":
			f.asJSON = true
		case reportFormats[f.format].short == nil:
			return fmt.Errorf("unknown format %q; choose text, markdown, csv or json", f.format)
		case f.asJSON && cmd.Flags().Changed("format"):
			return fmt.Errorf("--json and --format %s contradict each other", f.format)
		}
		return nil
	}
}

func (f *verdictFlags) render(report *compare.Report, format string) string {
	if f.all {
		return reportFormats[format].full(report)
	}
	return reportFormats[format].short(report)
}

// conclude prints the report and turns its verdicts into the command's outcome.
func (f *verdictFlags) conclude(cmd *cobra.Command, report *compare.Report) error {
	if !f.asJSON {
		io.WriteString(cmd.OutOrStdout(), f.render(report, f.format))
	} else if err := printJSON(cmd, report); err != nil {
		return err
	}
	printWarnings(cmd, report.Warnings)
	if failed, reason := report.Outcome(f.strict); failed {
		return checkFailed(reason)
	} else if reason != "" {
		printWarnings(cmd, []string{reason})
	}
	return nil
}

func printWarnings(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), "warning:", display.Printable(warning))
	}
}

// percentFlag takes 5 and 5% alike.
type percentFlag float64

func (p *percentFlag) Type() string   { return "PCT" }
func (p *percentFlag) String() string { return fmt.Sprint(float64(*p)) }

func (p *percentFlag) Set(text string) error {
	value, err := config.ParsePercent(text)
	*p = percentFlag(value)
	return err
}
