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
func Files(baseline, candidate *benchfile.File, threshold float64) (*Report, error) {
	if err := cmp.Or(checkUsable(baseline), checkUsable(candidate)); err != nil {
		return nil, err
	}
	report := NewReport(baseline.Name, candidate.Name, threshold)
	report.Warnings = append(report.Warnings, slices.Concat(baseline.Warnings, candidate.Warnings)...)
	declared := benchfmt.UnitMetadataMap{}
	maps.Copy(declared, baseline.Units)
	maps.Copy(declared, candidate.Units)

	comparisons := prepareComparisons(match(baseline.Benchmarks, candidate.Benchmarks, report), declared, report)
	if len(comparisons) == 0 {
		return nil, fmt.Errorf("nothing to compare: no benchmark has the same package, name and unit in both "+
			"files (%s starts with %s, %s with %s)",
			baseline.Name, idOf(baseline.Benchmarks[0]).quoted(), candidate.Name, idOf(candidate.Benchmarks[0]).quoted())
	}
	if !slices.ContainsFunc(comparisons, (*comparison).canFindChange) {
		return nil, errors.New("too few samples to ever find a change: " + moreSamples)
	}
	suite := describeSuite(comparisons)
	for _, c := range comparisons {
		report.Rows = append(report.Rows, c.decide(suite, Percent(threshold)))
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

func prepareComparisons(pairs []pair, declared benchfmt.UnitMetadataMap, report *Report) []*comparison {
	var comparisons []*comparison
	oneSided := map[string]bool{}
	for _, p := range pairs {
		for _, unit := range slices.Concat(p.baseline.Units, p.candidate.Units) {
			if p.baseline.Samples[unit] == nil || p.candidate.Samples[unit] == nil {
				oneSided[unit] = true
			}
		}
		for _, unit := range p.candidate.Units {
			if baseline := p.baseline.Samples[unit]; baseline != nil {
				comparisons = append(comparisons, newComparison(idOf(p.candidate), DescribeUnit(unit, declared), baseline, p.candidate.Samples[unit]))
			}
		}
	}
	for _, unit := range slices.Sorted(maps.Keys(oneSided)) {
		report.Warn("%s is not compared where only one file has it", unit)
	}
	return comparisons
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
