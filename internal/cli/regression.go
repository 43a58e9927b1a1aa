package cli

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/regress/compare"
)

func regressionCommands() []*cobra.Command {
	return []*cobra.Command{newCompareCommand(), newGateCommand()}
}

// verdictFlags are the flags that compare and gate share.
type verdictFlags struct {
	threshold percentFlag
	format    string
	asJSON    bool
	strict    bool
}

var reportFormats = map[string]func(*compare.Report) string{
	"text":     (*compare.Report).Text,
	"markdown": (*compare.Report).Markdown,
	"csv":      (*compare.Report).CSV,
}

func (f *verdictFlags) addTo(cmd *cobra.Command) {
	f.threshold = 5
	cmd.Flags().Var(&f.threshold, "threshold", "the smallest measured change that counts, in percent")
	cmd.Flags().StringVar(&f.format, "format", "text", "text, markdown, csv or json")
	cmd.Flags().BoolVar(&f.strict, "strict", false, "fail on inconclusive rows too")
	addJSONFlag(cmd, &f.asJSON)
	cmd.RegisterFlagCompletionFunc("format",
		cobra.FixedCompletions([]string{"text", "markdown", "csv", "json"}, cobra.ShellCompDirectiveNoFileComp))
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case f.format == "json":
			f.asJSON = true
		case reportFormats[f.format] == nil:
			return fmt.Errorf("unknown format %q; choose text, markdown, csv or json", f.format)
		case f.asJSON && cmd.Flags().Changed("format"):
			return fmt.Errorf("--json and --format %s contradict each other", f.format)
		}
		return nil
	}
}

// conclude prints the report and turns its verdicts into the command's outcome.
func (f *verdictFlags) conclude(cmd *cobra.Command, report *compare.Report) error {
	if !f.asJSON {
		io.WriteString(cmd.OutOrStdout(), reportFormats[f.format](report))
	} else if err := printJSON(cmd, report); err != nil {
		return err
	}
	warn := func(warning string) { fmt.Fprintln(cmd.ErrOrStderr(), "warning:", display.Printable(warning)) }
	for _, warning := range report.Warnings {
		warn(warning)
	}
	if failed, reason := report.Outcome(f.strict); failed {
		return checkFailed(reason)
	} else if reason != "" {
		warn(reason)
	}
	return nil
}

// percentFlag takes 5 and 5% alike.
type percentFlag float64

func (p *percentFlag) Type() string   { return "PCT" }
func (p *percentFlag) String() string { return fmt.Sprint(float64(*p)) }

func (p *percentFlag) Set(text string) error {
	value, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(text, "%")), 64)
	if err != nil || !(value >= 0) || math.IsInf(value, 0) {
		return fmt.Errorf("want a percentage of 0 or more, such as 5 or 2.5")
	}
	*p = percentFlag(value)
	return nil
}
