package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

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

// settingsFlags are the flags of every command that reads the repository's settings.
type settingsFlags struct {
	threshold percentFlag
	floor     floorFlag
	file      string
}

func (f *settingsFlags) addTo(cmd *cobra.Command) {
	f.threshold = config.DefaultThreshold
	cmd.Flags().Var(&f.threshold, "threshold", "the smallest measured change that counts, in percent")
	cmd.Flags().StringVar(&f.file, "config", "", "read the settings from `FILE` (default: the module's "+config.FileName+")")
}

// settings reads the file, and lets --threshold and --floor replace its general values.
func (f *settingsFlags) settings(cmd *cobra.Command, packages []string) (settings *config.Settings, err error) {
	if f.file != "" {
		settings, err = config.Read(f.file)
	} else {
		settings, err = config.Find("", packages)
	}
	if err == nil && cmd.Flags().Changed("threshold") {
		settings.Threshold = float64(f.threshold)
	}
	if err == nil && cmd.Flags().Changed("floor") {
		settings.Floor = float64(f.floor)
	}
	return settings, err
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

// percentFlag takes 5 and 5% alike.
type percentFlag float64

func (p *percentFlag) Type() string   { return "PCT" }
func (p *percentFlag) String() string { return fmt.Sprint(float64(*p)) }

func (p *percentFlag) Set(text string) error {
	value, err := config.ParsePercent(text)
	*p = percentFlag(value)
	return err
}

// floorFlag takes 2 and 2ns alike, and holds seconds.
type floorFlag float64

func (f *floorFlag) Type() string { return "TIME" }

func (f *floorFlag) String() string {
	if *f == 0 {
		return ""
	}
	return display.Seconds(float64(*f))
}

func (f *floorFlag) Set(text string) error {
	seconds, err := config.ParseFloor(text)
	*f = floorFlag(seconds)
	return err
}
