package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/solvebench/bench"
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/bench/workload"
	"example.com/solvebench/internal/cli/progress"
	"example.com/solvebench/internal/ladder/verification"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate"
	"example.com/solvebench/verify"
)

const (
	// threshold is the least change, in percent, that is reported as one.
	threshold = 3
	// precision is how narrow, in percent either way, an interval is made while there is time.
	precision = 2
	// With the builds and the verification, this keeps one solver under half a minute.
	leastBudget = 15 * time.Second
	budgetEach  = time.Second
)

func (j *job) compare(ctx context.Context) error {
	paired, err := j.hasBinary()
	if err != nil {
		return err
	}
	if err := j.verify(ctx); err != nil {
		return err
	}
	measure, baseline := j.timeInTurns, j.path("paired-baseline.txt")
	if !paired {
		measure, baseline = j.timeAlone, j.results()
	}
	edited := j.path("edited.txt")
	report, err := measure(ctx, baseline, edited)
	if err != nil {
		return err
	}
	fmt.Println(verdicts(report, paired))
	benchstat := exec.CommandContext(ctx, "go", "tool", "benchstat", "-filter", ".unit:(ns/op OR states/op OR B/op)",
		"-table", "/game", "-ignore", ".config,/gomaxprocs", "-row", "/impl,/input", "baseline="+baseline, "edited="+edited)
	benchstat.Stdout, benchstat.Stderr = os.Stdout, os.Stderr
	return benchstat.Run()
}

func (j *job) verify(ctx context.Context) error {
	var checks verification.Checks
	for _, game := range j.selection.Games {
		solvers := slices.DeleteFunc(slices.Clone(game.Solvers), func(s impl.Solver) bool { return !j.selects(s) })
		checks = append(checks, verification.Of(game, solvers, verify.Options{})...)
	}
	bar := progress.New(os.Stderr, "verify")
	err := checks.Run(ctx, bar.Update)
	bar.Clear()
	for _, failure := range checks.Failures() {
		err = errors.Join(err, fmt.Errorf("WRONG, so not timed: %w", failure))
	}
	if err == nil && len(checks) > 0 {
		fmt.Printf("Verified: %s passed %s.\n\n", display.Counted(len(checks), "solver"), display.Counted(checks.Cases(), "check"))
	}
	return err
}

func (j *job) selects(solver impl.Solver) bool {
	return len(j.selection.Solvers) == 0 || slices.Contains(j.selection.Solvers, solver.Name)
}

// names lists the selected benchmarks that are within the limits.
func (j *job) names() (names []string) {
	for _, given := range j.workloads {
		for _, w := range workload.Named(given.Game, given.ID) {
			in, _ := w.Input() // the selection has built it once
			for _, solver := range w.Solvers {
				if j.selects(solver) && j.limits.Takes(w.Game, solver, in) == nil {
					names = append(names, "Benchmark"+w.Name(solver.Name))
				}
			}
		}
	}
	return names
}

func (j *job) timeInTurns(ctx context.Context, baselinePath, editedPath string) (*compare.Report, error) {
	var ids []compare.ID
	for _, name := range j.names() {
		ids = append(ids, compare.ID{Package: benchmarks, Benchmark: name})
	}
	if len(ids) == 0 {
		return nil, errNothingTimed
	}
	// This process holds the edited code, so it confirms the results once for all the timed ones.
	if _, err := j.run(ctx, bench.Options{Untimed: true}); err != nil {
		return nil, err
	}
	dir, err := filepath.Abs(j.dir)
	if err != nil {
		return nil, err
	}
	// The paths are equally long, since the length of a program's name shifts its stack.
	edited, err := gate.BuildBinary(ctx, ".", benchmarks, filepath.Join(dir, "compared.test"))
	if err != nil {
		return nil, err
	}
	defer os.Remove(edited.Path)
	baseline := edited
	baseline.Path = filepath.Join(dir, filepath.Base(j.binary()))

	os.Setenv(workload.InputsVariable, strings.Join(j.selection.Inputs, ","))
	os.Setenv(workload.CheckedVariable, "1")
	os.Setenv(workload.TimeLimitVariable, j.limits.Time.String())
	if j.budget == 0 {
		j.budget = max(leastBudget, time.Duration(len(ids))*budgetEach)
	}
	bar := progress.New(os.Stderr, "compare")
	defer bar.Clear()
	result, err := gate.CompareBinaries(ctx, benchmarks, baseline, edited, gate.Options{
		Benchmarks: ids, Threshold: threshold, Precision: precision,
		Budget: j.budget, Benchtime: j.benchtime, Timeout: max(time.Minute, 10*j.limits.Time), Progress: bar.Update,
	})
	if err != nil {
		return nil, err
	}
	return result.Report, errors.Join(files.Save(ctx, baselinePath, result.Base), files.Save(ctx, editedPath, result.Head))
}

// timeAlone sets a new run beside the saved results.
func (j *job) timeAlone(ctx context.Context, baselinePath, editedPath string) (*compare.Report, error) {
	baseline, err := benchfile.Read(baselinePath)
	if err != nil {
		return nil, err
	}
	results, err := j.time(ctx)
	if err != nil {
		return nil, err
	}
	edited, err := benchfile.Parse(editedPath, results.GoFormat())
	if err = errors.Join(err, files.Save(ctx, editedPath, results.GoFormat())); err != nil {
		return nil, err
	}
	return compare.Files(baseline, edited, threshold)
}
