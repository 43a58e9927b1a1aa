package gate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
)

// Run builds both revisions and compares them.
func Run(ctx context.Context, options Options) (*Result, error) {
	comparison, err := Open(ctx, options)
	if err != nil {
		return nil, err
	}
	defer comparison.Close()
	return comparison.Judge(ctx)
}

// Comparison is two revisions that are checked out. It keeps its binaries, so judging it again costs no builds.
type Comparison struct {
	workspace *workspace
	builder   builder
	options   Options
}

// Open checks out both revisions. The caller must close the comparison.
func Open(ctx context.Context, options Options) (*Comparison, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	w, err := openWorkspace(ctx, options)
	if err != nil {
		return nil, err
	}
	return &Comparison{w, w.builder(), options}, nil
}

// Close removes the checkouts and the binaries.
func (c *Comparison) Close() { c.workspace.close() }

// Judge compares the revisions, each time with new samples.
func (c *Comparison) Judge(ctx context.Context) (*Result, error) {
	w, options := c.workspace, c.options
	report := compare.NewReport(w.describe(base, options), w.describe(head, options), options.Threshold)
	if warning := w.pair.LeftOut(); warning != "" {
		report.Warn("%s", warning)
	}
	d, err := discover(ctx, newProcesses(c.builder, w, options, w.testFlags), w.packagesFor(options), options, report)
	if err != nil {
		return nil, err
	}
	if err := d.findSameCode(ctx); err != nil {
		return nil, err
	}
	d.findNotBenchmarked(ctx)
	result, err := judge(ctx, d)
	if err == nil {
		err = w.waive(ctx, report, options)
	}
	if err == nil && !options.NoWhy {
		err = d.explainRegressions(ctx, result, options)
	}
	if err != nil {
		return nil, err
	}
	result.Commits = w.commits
	w.locateFunctions(report)
	return result, nil
}

// CompareBinaries compares two test binaries of a package, which [BuildBinary] made. Without their
// source it can neither skip the same code, nor count work, nor try other layouts.
func CompareBinaries(ctx context.Context, pkg string, before, after gotest.Binary, options Options) (*Result, error) {
	_, testFlags, err := gotest.SplitFlags(options.Args)
	if err != nil {
		return nil, err
	}
	options.NoCounts = true
	prebuilt := func(context.Context, string, int) [2]build { return [2]build{{Binary: before}, {Binary: after}} }
	report := compare.NewReport(before.Path, after.Path, options.Threshold)
	d, err := discover(ctx, newProcesses(prebuilt, nil, options, testFlags), []string{pkg}, options, report)
	if err != nil {
		return nil, err
	}
	result, err := judge(ctx, d)
	report.Waive(config.FlagWaivers(options.Accept))
	return result, err
}

// judge times what discovery found, and writes the rows.
func judge(ctx context.Context, d *discovery) (*Result, error) {
	var benchmarks []*evidence
	for _, f := range d.found {
		benchmarks = append(benchmarks, &evidence{found: f, rules: rules{d.options, d.declared}})
	}
	benchmarks, err := examine(ctx, d.processes, benchmarks, d.options, d.report)
	if err != nil {
		return nil, err
	}
	return &Result{Report: d.report, Base: d.rawFile(base, benchmarks), Head: d.rawFile(head, benchmarks)}, nil
}

func (w *workspace) describe(s side, options Options) string {
	switch {
	case s == head && options.Head == "":
		return "working tree"
	case s == base && options.BaseTree != "":
		return options.BaseTree
	case s == base && !options.ExactBase:
		return fmt.Sprintf("%.12s (merge base with %s)", w.commits[s], options.Base)
	}
	return fmt.Sprintf("%.12s", w.commits[s])
}

// packagesFor returns those that either side has, less any that hold none of the wanted benchmarks.
func (w *workspace) packagesFor(options Options) []string {
	packages := slices.AppendSeq(slices.Collect(maps.Keys(w.packages[head])), maps.Keys(w.packages[base]))
	slices.Sort(packages)
	return slices.DeleteFunc(slices.Compact(packages), func(pkg string) bool {
		return len(options.Benchmarks) > 0 && !slices.ContainsFunc(options.Benchmarks, func(id compare.ID) bool { return id.Package == pkg })
	})
}

// waive applies --accept, and the trailers of the commits that the head has and the base lacks.
func (w *workspace) waive(ctx context.Context, report *compare.Report, options Options) error {
	waivers := config.FlagWaivers(options.Accept)
	if !options.ExactBase && options.BaseTree == "" {
		git := checkout.Repository{Root: w.root}.Git
		trailers, warnings, err := config.ReadWaivers(ctx, git, w.commits[base], cmp.Or(w.commits[head], "HEAD"))
		if err != nil {
			return err
		}
		waivers, report.Warnings = append(waivers, trailers...), append(report.Warnings, warnings...)
	}
	report.Waive(waivers)
	return nil
}
