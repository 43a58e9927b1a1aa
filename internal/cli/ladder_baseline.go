package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/solvebench/bench"
	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/bench/workload"
	"example.com/solvebench/internal/cli/progress"
	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/ladder/suite"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate"
)

// The files of a baseline's folder.
const (
	baselineResults = "baseline.txt"
	// baselineCopy holds the working tree as it was, in baselineTree, beside a .gitignore.
	baselineCopy = "baseline"
	baselineTree = "tree"
	// The samples of the last comparison.
	pairedBaseline, pairedEdited = "paired-baseline.txt", "edited.txt"
)

// ignoreAll keeps git from listing the copy, and marks a folder that the next baseline may replace.
const ignoreAll = "# A baseline of solvebench ladder.\n*\n"

// notWithBaseline are the flags of a whole ladder's outputs.
var notWithBaseline = []string{"output", "samples", "summary", "counts", "json"}

// keepBaseline is `make baseline`.
func (l *gameLadder) keepBaseline() error {
	ctx, dir := l.cmd.Context(), l.saveBaseline
	if err := refuseFlags(l.cmd, notWithBaseline, "does not go with --save-baseline"); err != nil {
		return err
	}
	kept, results := filepath.Join(dir, baselineCopy), filepath.Join(dir, baselineResults)
	if entries, _ := os.ReadDir(kept); len(entries) > 0 && !isBaseline(kept) {
		return fmt.Errorf("%s is not a baseline, and would be replaced; choose another folder", display.Printable(kept))
	}
	repository, err := checkout.Open(ctx, ".")
	if err := cmp.Or(err, files.CheckOutputs([]string{l.file}, results)); err != nil {
		return err
	}
	measured, err := l.measure(l.sampling())
	if err := cmp.Or(err, l.wrongSolvers(suite.Failures(measured))); err != nil {
		return err
	}
	// The old copy goes only when the new one is whole.
	if err := files.Save(ctx, filepath.Join(kept, ".gitignore"), []byte(ignoreAll)); err != nil {
		return err
	}
	next, err := os.MkdirTemp(kept, "next")
	if err != nil {
		return err
	}
	defer os.RemoveAll(next)
	if err := repository.Save(ctx, next); err != nil {
		return err
	}
	tree := filepath.Join(kept, baselineTree)
	if err := cmp.Or(os.RemoveAll(tree), os.Rename(next, tree), files.Save(ctx, results, measured.GoFormat())); err != nil {
		return err
	}
	_, err = fmt.Fprintf(l.cmd.OutOrStdout(), "%sSaved %s and a copy of the code. Edit a solver, and then run 'make compare' or --baseline.\n",
		suite.LaddersText(measured), results)
	return err
}

func isBaseline(kept string) bool {
	marker, _ := os.ReadFile(filepath.Join(kept, ".gitignore"))
	return string(marker) == ignoreAll
}

// compareWithBaseline is `make compare`. The saved times are not used, since two runs that are
// minutes apart differ by the machine's drift too. The gate times the saved code again.
func (l *gameLadder) compareWithBaseline() error {
	ctx, dir := l.cmd.Context(), l.baseline
	if err := refuseFlags(l.cmd, append(notWithBaseline, "file"), "does not go with --baseline"); err != nil {
		return err
	}
	tree, err := filepath.Abs(filepath.Join(dir, baselineCopy, baselineTree))
	if _, missing := os.Stat(tree); err != nil || missing != nil {
		return fmt.Errorf("there is no baseline in %s; run 'make baseline' or --save-baseline before the edit", display.Printable(dir))
	}
	paths := []string{filepath.Join(dir, pairedBaseline), filepath.Join(dir, pairedEdited)}
	if err := files.CheckOutputs(nil, paths...); err != nil {
		return err
	}
	confirmed, err := l.confirmEdited()
	if err != nil {
		return err
	}
	bar := progress.New(l.cmd.ErrOrStderr(), "compare")
	options := l.gateOptions(confirmed)
	options.BaseTree, options.Progress = tree, bar.Update
	result, err := gate.Run(ctx, options)
	bar.Clear()
	if err != nil {
		return err
	}
	saved := errors.Join(files.Save(ctx, paths[0], result.Base), files.Save(ctx, paths[1], result.Head))
	// Every time is shown, but the other units only where they changed.
	result.Report.Rows = slices.DeleteFunc(result.Report.Rows, func(row compare.Row) bool {
		return row.Unit != benchfile.Time && row.Verdict == compare.Unchanged
	})
	verdicts := verdictFlags{formatFlags: formatFlags{format: "text"}, all: true}
	return errors.Join(verdicts.conclude(l.cmd, result.Report), saved)
}

// confirmEdited verifies the solvers, and confirms their result on each input that will be timed.
func (l *gameLadder) confirmEdited() (bench.Results, error) {
	checks, err := l.verify()
	if err := cmp.Or(err, l.wrongSolvers(failureTexts(checks)), checks.RequireJudged()); err != nil {
		return bench.Results{}, err
	}
	confirmed, err := l.measure(bench.Options{Untimed: true, Verified: true})
	if err := cmp.Or(err, l.wrongSolvers(suite.Failures(confirmed))); err != nil {
		return confirmed, err
	}
	if len(checks) > 0 {
		fmt.Fprint(l.cmd.OutOrStdout(), verifiedSentence(checks), "\n\n")
	}
	return confirmed, nil
}

// gateOptions selects the benchmarks of [bench.Benchmark] that time what was confirmed.
func (l *gameLadder) gateOptions(confirmed bench.Results) gate.Options {
	// Someone who tunes a solver cares for smaller changes than a CI job does.
	const threshold, precision = 3, 2
	var names []string
	for _, benchmark := range suite.NewDocument(confirmed).Benchmarks {
		if benchmark.LeftOut == "" {
			names = append(names, "^"+strings.ReplaceAll(regexp.QuoteMeta(benchmark.Name), "/", "$/^")+"$")
		}
	}
	os.Setenv(workload.InputsVariable, strings.Join(l.inputs, ","))
	os.Setenv(workload.TimeLimitVariable, l.limits.Time.String())
	options := gate.Options{
		Bench: strings.Join(names, "|"), Threshold: threshold, Precision: precision,
		Budget: l.shared.budget, Benchtime: l.shared.benchtime, Timeout: max(time.Minute, 10*l.limits.Time),
	}
	if !hasOwnGames(l.cmd) {
		options.Packages = []string{"./bench"}
	}
	return options
}
