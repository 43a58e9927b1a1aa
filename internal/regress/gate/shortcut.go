package gate

import (
	"context"
	"maps"
	"slices"
	"time"

	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate/samecode"
)

// classifyingTime is how long the search for the same code may run benchmarks, unless the user
// sets a budget. Whatever it has not settled by then is timed.
const classifyingTime = 30 * time.Second

// findSameCode marks the benchmarks that need no timing, and those that were themselves changed.
func (d *discovery) findSameCode(ctx context.Context) error {
	deadline := d.clock() + classifyingTime
	if d.options.Budget > 0 {
		deadline = d.clock() + max(d.options.Budget/3, exactAllowance)
	}
	for _, pkg := range slices.Sorted(maps.Keys(d.differences)) {
		var names []string
		for _, f := range d.found {
			if f.id.Package == pkg {
				names = append(names, f.id.Benchmark)
			}
		}
		if len(names) == 0 {
			continue
		}
		difference := d.differences[pkg]
		findings, err := difference.Classify(ctx, names, samecode.Options{
			Flags: d.settings.Flags, Timeout: d.settings.Timeout, Budget: max(1, deadline-d.clock()), Progress: d.options.Progress,
		})
		if err != nil {
			return err
		}
		if difference.Doubt != "" && !d.options.TimeAll {
			d.report.Warn("every benchmark of %s is timed: %s", pkg, difference.Doubt)
		}
		for i, f := range d.found {
			if finding := findings[f.id.Benchmark]; f.id.Package == pkg {
				d.found[i].sameCode = finding.Same && !d.options.TimeAll
				d.found[i].ownChanges = slices.Concat(finding.OwnSource, finding.OwnData)
			}
		}
	}
	return nil
}

// findNotBenchmarked names the edited functions that no benchmark runs.
func (d *discovery) findNotBenchmarked(ctx context.Context) {
	const limit = 30 * time.Second
	if d.options.NoCounts || d.options.ExactBase || d.options.Shard.Index > 1 || len(d.report.NotJudged) > 0 {
		return
	}
	var suites []suite
	for _, pkg := range slices.Sorted(maps.Keys(d.inHead)) {
		changed := slices.DeleteFunc(slices.Clone(d.inHead[pkg]), func(name string) bool {
			return slices.ContainsFunc(d.found, func(f found) bool {
				return f.sameCode && f.id == compare.ID{Package: pkg, Benchmark: name}
			})
		})
		suites = append(suites, suite{pkg, d.differences[pkg], changed})
	}
	defer d.stopClock()()
	d.options.progress(0, 1, "looking for edits that no benchmark runs")
	d.report.NotBenchmarked = d.workspace.notBenchmarked(ctx, d.builder, suites, limit)
}
