package cli

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/base/fit"
	"example.com/solvebench/internal/cli/progress"
	"example.com/solvebench/internal/regress/scaling"
)

func (f *growthFlags) runBenchmarks(cmd *cobra.Command, args []string, claim *fit.Bound) error {
	if cmd.Flag("impl").Changed || cmd.Flag("memory-limit").Changed {
		return errors.New("--impl and --memory-limit are for solvers, and do not go with --bench")
	}
	if _, err := regexp.Compile(f.bench); err != nil {
		return fmt.Errorf("--bench: %w", err)
	}
	bar := progress.New(cmd.ErrOrStderr(), "growth")
	options := scaling.Options{Dir: ".", Bench: f.bench, Claim: claim, Timeout: scaling.DefaultTimeout, Progress: bar.Update}
	options.Packages, options.Args = splitAtDash(cmd, args)
	if cmd.Flag("time-limit").Changed {
		options.Timeout = f.options.Limits.Time
	}
	report, err := scaling.Run(cmd.Context(), options)
	bar.Clear()
	if err != nil {
		return err
	}
	tally := report.Tally()
	failure := f.failureOf(tally, "the report says which sizes to add")
	if failure == nil && !report.Measured() {
		failure = errors.New("too few sizes to show any growth; the report says which to add")
	}
	if f.json {
		return errors.Join(printJSON(cmd, report), failure)
	}
	fmt.Fprint(cmd.OutOrStdout(), report.Text())
	printTally(cmd, tally)
	return failure
}
