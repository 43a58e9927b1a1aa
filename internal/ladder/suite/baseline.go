package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/solvebench/bench"
	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/bench/workload"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/checkout"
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

// SaveBaseline times the solvers, and keeps their times and a copy of the working tree in dir. It
// returns the times as text.
func (j *Job) SaveBaseline(ctx context.Context, dir, inputFile string) (string, error) {
	kept, results := filepath.Join(dir, baselineCopy), filepath.Join(dir, baselineResults)
	marker, _ := os.ReadFile(filepath.Join(kept, ".gitignore"))
	if entries, _ := os.ReadDir(kept); len(entries) > 0 && string(marker) != ignoreAll {
		return "", fmt.Errorf("%s is not a baseline, and would be replaced; choose another folder", display.Printable(kept))
	}
	repository, err := checkout.Open(ctx, ".")
	if err := cmp.Or(err, files.CheckOutputs([]string{inputFile}, results)); err != nil {
		return "", err
	}
	measured, err := j.time(ctx, j.Budget, false)
	if err := cmp.Or(err, wrong(measured.Failures)); err != nil {
		return "", err
	}
	if err := files.Save(ctx, filepath.Join(kept, ".gitignore"), []byte(ignoreAll)); err != nil {
		return "", err
	}
	// The old copy goes only when the new one is whole.
	next, err := os.MkdirTemp(kept, "next")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(next)
	if err := repository.Save(ctx, next); err != nil {
		return "", err
	}
	tree := filepath.Join(kept, baselineTree)
	if err := cmp.Or(os.RemoveAll(tree), os.Rename(next, tree), files.Save(ctx, results, measured.GoFormat())); err != nil {
		return "", err
	}
	return fmt.Sprintf("%sSaved %s and a copy of the code. Edit a solver, and then run 'make compare' or --baseline.\n",
		LaddersText(measured.Results), results), nil
}

// wrong returns a [WrongSolversError], or nil if there are no failures.
func wrong(failures []string) error {
	if failures == nil {
		return nil
	}
	return WrongSolversError(failures)
}

// CompareWithBaseline verifies the solvers, and runs the gate against the baseline in dir, on the
// benchmarks of the given packages. It returns a sentence on the verification, and the gate's report,
// which may come with an error from saving the samples.
//
// The saved times are not used, since two runs that are minutes apart differ by the machine's drift too.
func (j *Job) CompareWithBaseline(ctx context.Context, dir string, packages []string) (verified string, _ *compare.Report, _ error) {
	// Someone who tunes a solver cares for smaller changes than a CI job does.
	const threshold, precision = 3, 2
	tree, err := filepath.Abs(filepath.Join(dir, baselineCopy, baselineTree))
	if _, missing := os.Stat(tree); err != nil || missing != nil {
		return "", nil, fmt.Errorf("there is no baseline in %s; run 'make baseline' or --save-baseline before the edit", display.Printable(dir))
	}
	basePath, headPath := filepath.Join(dir, pairedBaseline), filepath.Join(dir, pairedEdited)
	if err := files.CheckOutputs(nil, basePath, headPath); err != nil {
		return "", nil, err
	}
	checks, err := j.verify(ctx, 0)
	if err := cmp.Or(err, wrong(failureTexts(checks)), checks.RequireJudged()); err != nil {
		return "", nil, err
	}
	confirmed, err := j.Measure(ctx, bench.Options{Untimed: true, Verified: true, Progress: j.Progress})
	if err := cmp.Or(err, wrong(confirmed.Failures)); err != nil {
		return "", nil, err
	}
	os.Setenv(workload.InputsVariable, strings.Join(j.Inputs, ","))
	os.Setenv(workload.TimeLimitVariable, j.Limits.Time.String())
	result, err := gate.Run(ctx, gate.Options{
		BaseTree: tree, Packages: packages, Bench: confirmed.pattern(), Threshold: threshold, Precision: precision,
		Budget: j.Budget, Benchtime: j.Benchtime, Timeout: max(time.Minute, 10*j.Limits.Time), Progress: j.Progress,
	})
	if err != nil {
		return "", nil, err
	}
	// Every time is shown, but the other units only where they changed.
	result.Report.Rows = slices.DeleteFunc(result.Report.Rows, func(row compare.Row) bool {
		return row.Unit != benchfile.Time && row.Verdict == compare.Unchanged
	})
	return verifiedSentence(checks), result.Report, errors.Join(files.Save(ctx, basePath, result.Base), files.Save(ctx, headPath, result.Head))
}

// pattern returns the -bench pattern of the benchmarks that were not left out.
func (m Measurement) pattern() string {
	var names []string
	for _, b := range m.Benchmarks {
		if b.LeftOut == "" {
			names = append(names, gotest.ExactPattern(b.Name))
		}
	}
	return strings.Join(names, "|")
}
