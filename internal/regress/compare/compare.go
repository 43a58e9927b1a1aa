package compare

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/config"
)

// Files compares two result files, with the thresholds, skips and units of a repository's settings.
func Files(settings *config.Settings, baseline, candidate *benchfile.File) (*Report, error) {
	if err := cmp.Or(checkUsable(baseline), checkUsable(candidate)); err != nil {
		return nil, err
	}
	report := NewReport(baseline.Name, candidate.Name, settings.Threshold)
	report.Warnings.Add(slices.Concat(baseline.Warnings, candidate.Warnings)...)
	declared := benchfmt.UnitMetadataMap{}
	maps.Copy(declared, baseline.Units)
	maps.Copy(declared, candidate.Units)

	ruleName := namerForRules(candidate.Benchmarks)
	pairs := slices.DeleteFunc(match(baseline.Benchmarks, candidate.Benchmarks, report), func(p pair) bool {
		id := idOf(p.candidate)
		skipped := settings.Skips(id.Package, ruleName(id))
		if skipped {
			report.Skipped = append(report.Skipped, id)
		}
		return skipped
	})
	if len(pairs) == 0 && len(report.Skipped) > 0 {
		return nil, fmt.Errorf("nothing to compare: %s skips every benchmark that both files have", settings.Path)
	}
	tests := prepareTests(pairs, func(name string) Unit { return DescribeUnit(name, declared).Under(settings) }, report)
	if len(tests) == 0 {
		return nil, fmt.Errorf("nothing to compare: no benchmark has the same package, name and unit in both "+
			"files (%s starts with %s, %s with %s)",
			baseline.Name, idOf(baseline.Benchmarks[0]).quoted(), candidate.Name, idOf(candidate.Benchmarks[0]).quoted())
	}
	if !slices.ContainsFunc(tests, (*rowTest).canFindChange) {
		return nil, errors.New("too few samples to ever find a change: " + moreSamples)
	}
	all := describeFamily(tests)
	for _, c := range tests {
		threshold := settings.ThresholdFor(c.row.Package, ruleName(c.row.ID), c.row.Unit)
		if threshold != report.Threshold {
			c.row.Threshold = &threshold
		}
		if c.unit.Name == benchfile.Time && c.row.Old > 0 {
			threshold = max(threshold, 100*settings.Floor/c.row.Old)
		}
		report.Rows = append(report.Rows, c.decide(all, Percent(threshold)))
	}
	return report, nil
}

// namerForRules returns the names that the settings' patterns are matched with. They lack the GOMAXPROCS
// suffix, so that one pattern serves every machine. A suffix that not all names share is kept.
func namerForRules(file []*benchmark) func(ID) string {
	suffix := sharedSuffix(file)
	return func(id ID) string { return strings.TrimSuffix(id.Benchmark, suffix) }
}

// checkUsable refuses a file that shows a failed run, or that has no results.
func checkUsable(file *benchfile.File) error {
	switch {
	case file.Failure != nil:
		return fmt.Errorf("%w; mend that and run the benchmarks again", file.Failure)
	case slices.ContainsFunc(file.Benchmarks, func(b *benchmark) bool { return len(b.Units) > 0 }):
		return nil
	case len(file.Warnings) > 0:
		return errors.New("no usable benchmark results: " + file.Warnings[0])
	}
	return fmt.Errorf("%s: no benchmark results; save the output of 'go test -bench . -count 10'", file.Name)
}

// prepareTests returns a test for each unit that both benchmarks of a pair have.
func prepareTests(pairs []pair, describe func(unit string) Unit, report *Report) []*rowTest {
	var tests []*rowTest
	oneSided := map[string]bool{}
	for _, p := range pairs {
		if !slices.ContainsFunc(p.candidate.Units, func(unit string) bool { return p.baseline.Samples[unit] != nil }) {
			report.NotJudged = append(report.NotJudged, NotJudged{ID: idOf(p.candidate), Reason: "the files have no usable figures in the same unit"})
		}
		for _, unit := range slices.Concat(p.baseline.Units, p.candidate.Units) {
			if p.baseline.Samples[unit] == nil || p.candidate.Samples[unit] == nil {
				oneSided[unit] = true
			}
		}
		for _, unit := range p.candidate.Units {
			if baseline := p.baseline.Samples[unit]; baseline != nil {
				tests = append(tests, newRowTest(idOf(p.candidate), describe(unit), baseline, p.candidate.Samples[unit]))
			}
		}
	}
	for _, unit := range slices.Sorted(maps.Keys(oneSided)) {
		report.Warnings.Addf("%s is not compared where only one file has it", unit)
	}
	return tests
}

func idOf(b *benchfile.Benchmark) ID { return ID{b.Package, "Benchmark" + b.Name} }

func (id ID) quoted() string { return fmt.Sprintf("%q", id.Qualified()) }
