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

// Files compares two result files. Changes within threshold percent do not count.
func Files(baseline, candidate *benchfile.File, threshold float64) (*Report, error) {
	return FilesUnder(&config.Settings{Threshold: threshold}, baseline, candidate)
}

// FilesUnder is [Files] with the thresholds, skips and units of a repository's settings.
func FilesUnder(settings *config.Settings, baseline, candidate *benchfile.File) (*Report, error) {
	if err := cmp.Or(checkUsable(baseline), checkUsable(candidate)); err != nil {
		return nil, err
	}
	report := NewReport(baseline.Name, candidate.Name, settings.Threshold)
	for _, warning := range slices.Concat(baseline.Warnings, candidate.Warnings) {
		report.Warn("%s", warning)
	}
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
	comparisons := prepareComparisons(pairs, func(name string) Unit { return DescribeUnit(name, declared).Under(settings) }, report)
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
		threshold := settings.ThresholdFor(c.row.Package, ruleName(c.row.ID), c.row.Unit, report.Threshold)
		if threshold != report.Threshold {
			c.row.Threshold = &threshold
		}
		if c.unit.Name == benchfile.Time && c.row.Old > 0 {
			threshold = max(threshold, 100*settings.Floor/c.row.Old)
		}
		report.Rows = append(report.Rows, c.decide(suite, Percent(threshold)))
	}
	return report, nil
}

// namerForRules drops GOMAXPROCS from names, so that one pattern serves the gate, whose names have
// none, and every machine. Where no suffix is on all names, one may be part of a name, and stays.
func namerForRules(file []*benchmark) func(ID) string {
	suffix := sharedSuffix(file)
	return func(id ID) string { return strings.TrimSuffix(id.Benchmark, suffix) }
}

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

func prepareComparisons(pairs []pair, describe func(unit string) Unit, report *Report) []*comparison {
	var comparisons []*comparison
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
				comparisons = append(comparisons, newComparison(idOf(p.candidate), describe(unit), baseline, p.candidate.Samples[unit]))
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
