package cli

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/base/bigo"
	"example.com/solvebench/internal/growth/benchmarks"
	"example.com/solvebench/internal/regress/config"
)

func (f *growthFlags) runBenchmarks(cmd *cobra.Command, args []string, claim *bigo.Formula) error {
	if cmd.Flag("impl").Changed || cmd.Flag("memory-limit").Changed {
		return errors.New("--impl and --memory-limit are for solvers, and do not go with --bench")
	}
	if _, err := regexp.Compile(f.bench); err != nil {
		return fmt.Errorf("--bench: %w", err)
	}
	bar := newProgress(cmd.ErrOrStderr(), "growth")
	options := benchmarks.Options{Bench: f.bench, Claim: claim, Timeout: benchmarks.DefaultTimeout, Progress: bar.Update}
	options.Packages, options.Args = splitAtDash(cmd, args)
	settings, err := config.Find("", options.Packages)
	if err != nil {
		return err
	}
	options.Copying = settings.Copying()
	if cmd.Flag("time-limit").Changed {
		options.Timeout = f.limits.Time
	}
	report, err := benchmarks.Run(cmd.Context(), options)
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
