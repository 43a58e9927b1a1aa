// Package compare turns two sets of Go benchmark results into verdicts, and writes them out.
package compare

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/perf/benchfmt"

	"example.com/solvebench/internal/base/benchfile"
)

// Files compares two result files. Changes within threshold percent do not count.
func Files(before, after *benchfile.File, threshold float64) (*Report, error) {
	if err := cmp.Or(checkUsable(before), checkUsable(after)); err != nil {
		return nil, err
	}
	report := NewReport(before.Name, after.Name, threshold)
	report.Warnings = append(report.Warnings, slices.Concat(before.Warnings, after.Warnings)...)
	declared := benchfmt.UnitMetadataMap{}
	maps.Copy(declared, before.Units)
	maps.Copy(declared, after.Units)

	tests := prepareTests(match(before.Benchmarks, after.Benchmarks, report), declared, report)
	if len(tests) == 0 {
		return nil, fmt.Errorf("nothing to compare: no benchmark has the same package, name and unit in both "+
			"files (%s starts with %s, %s with %s)",
			before.Name, idOf(before.Benchmarks[0]).quoted(), after.Name, idOf(after.Benchmarks[0]).quoted())
	}
	if !slices.ContainsFunc(tests, (*test).canFindChange) {
		return nil, errors.New("too few samples to ever find a change: " + moreSamples)
	}
	suite := describeSuite(tests)
	for _, t := range tests {
		report.Rows = append(report.Rows, t.decide(suite, Percent(threshold)))
	}
	return report, nil
}

func checkUsable(file *benchfile.File) error {
	switch {
	case file.Failure != nil:
		return fmt.Errorf("%w; mend that and run the benchmarks again", file.Failure)
	case len(file.Benchmarks) > 0:
		return nil
	case len(file.Warnings) > 0:
		return errors.New("no usable benchmark results: " + file.Warnings[0])
	}
	return fmt.Errorf("%s: no benchmark results; save the output of 'go test -bench . -count 10'", file.Name)
}

func prepareTests(pairs []pair, declared benchfmt.UnitMetadataMap, report *Report) []*test {
	var tests []*test
	oneSided := map[string]bool{}
	for _, p := range pairs {
		for _, unit := range slices.Concat(p.before.Units, p.after.Units) {
			if p.before.Samples[unit] == nil || p.after.Samples[unit] == nil {
				oneSided[unit] = true
			}
		}
		for _, unit := range p.after.Units {
			if before := p.before.Samples[unit]; before != nil {
				tests = append(tests, newTest(idOf(p.after), DescribeUnit(unit, declared), before, p.after.Samples[unit]))
			}
		}
	}
	for _, unit := range slices.Sorted(maps.Keys(oneSided)) {
		report.Warn("%s is not compared where only one file has it", unit)
	}
	return tests
}

func idOf(b *benchfile.Benchmark) ID { return ID{b.Package, "Benchmark" + b.Name} }

func (id ID) quoted() string { return fmt.Sprintf("%q", id.Qualified()) }

// Qualified returns the name with its package.
func (id ID) Qualified() string {
	if id.Package == "" {
		return id.Benchmark
	}
	return id.Package + "." + id.Benchmark
}
