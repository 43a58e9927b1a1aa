package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/ladder/suite"
	"example.com/solvebench/results"
)

// mainGames is how many games at the head of the catalog `ladder` takes if none is named.
const mainGames = 2

// notWithBaseline are the flags of a whole ladder's outputs.
var notWithBaseline = []string{"output", "samples", "summary", "counts", "json"}

// gameLadderFlags are the flags of `ladder [GAME...]`.
type gameLadderFlags struct {
	workloadFlags
	samples, summary       string
	saveBaseline, baseline string
}

func (f *gameLadderFlags) add(cmd *cobra.Command) {
	f.workloadFlags.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.counts, "counts", "", "fail if a solver evaluates more states than this `file` records (default: those built in)")
	flags.StringVar(&f.samples, "samples", "", "write the samples to this `file` in place of bench.txt")
	flags.StringVar(&f.summary, "summary", "", "also append the summary to this `file`, as Markdown")
	flags.StringVar(&f.saveBaseline, "save-baseline", "", "keep the working tree and its times in this `folder`")
	flags.StringVar(&f.baseline, "baseline", "", "verify the solvers, and run the gate against the baseline in this `folder`")
	cmd.MarkFlagsMutuallyExclusive("save-baseline", "baseline")
}

func (f *gameLadderFlags) run(cmd *cobra.Command, shared *ladderFlags, names []string) error {
	games, err := findGames(cmd, names)
	if err != nil {
		return err
	}
	builtIn := len(ownGames(cmd.Context())) == 0
	if builtIn && len(names) == 0 {
		// The main games are taken unless a solver or an input that was asked for belongs to others.
		f.Games = games[:mainGames]
		if _, err := f.Plan(); err == nil {
			games = f.Games
		}
	}
	plan, err := f.plan(cmd, games)
	if err != nil {
		return err
	}
	plan.RaiseLimitIfNamed()
	bar := newProgress(cmd.ErrOrStderr(), "ladder")
	defer bar.Clear()
	job := &suite.Job{
		Plan: plan, Seed: shared.seed, Budget: shared.budget, Count: shared.count, Benchtime: shared.benchtime,
		Dir: shared.output, SamplesFile: f.samples, CountsFile: f.counts, Progress: bar.Update,
	}
	switch {
	case cmd.Flags().Changed("save-baseline"):
		return f.keepBaseline(cmd, job, bar)
	case cmd.Flags().Changed("baseline"):
		return f.compareWithBaseline(cmd, job, bar, builtIn)
	case f.counts != "":
		plan.Recorded, err = readCounts(cmd, f.counts)
	case builtIn:
		plan.Recorded, err = suite.ParseCounts(results.Counts)
	}
	if err != nil {
		return err
	}
	return f.checkAndTime(cmd, job, bar, shared.json)
}

// checkAndTime is `make bench`. It saves the files before it prints, so that a closed pipe loses nothing.
func (f *gameLadderFlags) checkAndTime(cmd *cobra.Command, job *suite.Job, bar *progressDisplay, asJSON bool) error {
	writes := []string{f.summary}
	if asJSON {
		writes = append(writes, "-")
	}
	if err := job.CheckOutputs(f.file, writes...); err != nil {
		return err
	}
	result, err := job.Run(cmd.Context())
	if bar.Clear(); err != nil {
		return err
	}
	err = result.Save(cmd.Context())
	if f.summary != "" {
		err = errors.Join(err, appendSummary(cmd, f.summary, result.Markdown()))
	}
	out := cmd.OutOrStdout()
	if asJSON {
		out, err = io.Discard, errors.Join(err, printJSON(cmd, result))
	}
	fmt.Fprint(out, result.Text())
	switch {
	case result.Failures != nil:
		return errors.Join(printWrongSolvers(out, suite.WrongSolversError(result.Failures)), err)
	case result.Counts != nil && len(result.Counts.Higher) > 0:
		return errors.Join(checkFailed("more states than recorded:\n  "+strings.Join(result.Counts.Higher, "\n  ")), err)
	}
	return errors.Join(result.Unjudged, err)
}

// keepBaseline is `make baseline`.
func (f *gameLadderFlags) keepBaseline(cmd *cobra.Command, job *suite.Job, bar *progressDisplay) error {
	if err := refuseFlags(cmd, notWithBaseline, "does not go with --save-baseline"); err != nil {
		return err
	}
	text, err := job.SaveBaseline(cmd.Context(), f.saveBaseline, f.file)
	bar.Clear()
	fmt.Fprint(cmd.OutOrStdout(), text)
	return printWrongSolvers(cmd.OutOrStdout(), err)
}

// compareWithBaseline is `make compare`.
func (f *gameLadderFlags) compareWithBaseline(cmd *cobra.Command, job *suite.Job, bar *progressDisplay, builtIn bool) error {
	if err := refuseFlags(cmd, append(notWithBaseline, "file"), "does not go with --baseline"); err != nil {
		return err
	}
	var packages []string
	if builtIn {
		packages = []string{"./bench"}
	}
	verified, report, err := job.CompareWithBaseline(cmd.Context(), f.baseline, packages)
	if bar.Clear(); report == nil {
		return printWrongSolvers(cmd.OutOrStdout(), err)
	}
	if verified != "" {
		fmt.Fprint(cmd.OutOrStdout(), verified, "\n\n")
	}
	verdicts := verdictFlags{formatFlags: formatFlags{format: "text"}, all: true}
	return errors.Join(verdicts.conclude(cmd, report), err)
}
