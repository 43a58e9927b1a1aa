package ladder

import (
	"slices"
	"strings"

	"golang.org/x/perf/benchmath"
	"golang.org/x/perf/benchunit"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
)

// This file makes benchstat's comparison from the libraries that benchstat is built on, since its
// own table is internal to it: a median with its 95% interval, and a Mann-Whitney U test.

// inputsShown for each step keeps the output for a long ladder short.
const inputsShown = 2

// Benchstat returns the comparison of each version with the one before it, on every input that
// both ran, in time and in memory.
func (r *Report) Benchstat() string {
	var blocks []block
	for _, l := range r.Ladders {
		for _, unit := range []string{benchfile.Time, benchfile.Bytes, benchfile.Allocs} {
			if rows := l.benchstatOfSteps(unit, len(l.inputs())); len(rows.Rows) > 0 {
				blocks = append(blocks, block{Heading: l.Name + ", " + unit, Table: rows})
			}
		}
	}
	return blocksText(blocks)
}

// benchstatOfVersions has a column for each version, and compares each with the first.
func (l Ladder) benchstatOfVersions() *display.Table {
	rows := display.NewTable("sec/op")
	for i, version := range l.Versions {
		if rows.Header = append(rows.Header, version); i > 0 {
			rows.Header = append(rows.Header, "vs "+l.Versions[0])
		}
	}
	for _, in := range l.inputs() {
		var samples [][]float64
		for _, version := range l.Versions {
			if timing, ran := in.timing(version); ran {
				samples = append(samples, timing.times())
			} else {
				samples = append(samples, nil)
			}
		}
		rows.Add(append([]string{in.label()}, benchstatCells(benchfile.Time, samples...)...)...)
	}
	return rows.AlignRightFrom(1)
}

// benchstatOfSteps compares each version with the one before it, on the most inputs that are
// slowest for that one.
func (l Ladder) benchstatOfSteps(unit string, most int) *display.Table {
	rows := display.NewTable("step", "input", "from "+unit, "to "+unit, "change")
	for _, s := range l.steps() {
		name := s.from + " → " + s.to
		for _, p := range s.pairs[max(0, len(s.pairs)-most):] {
			from, to := p.from.benchmark.Samples[unit], p.to.benchmark.Samples[unit]
			if len(from) > 0 && len(to) > 0 {
				rows.Add(append([]string{name, p.input.label()}, benchstatCells(unit, from, to)...)...)
				name = ""
			}
		}
	}
	return rows.AlignRightFrom(2)
}

// benchstatCells returns a median for each sample and, after all but the first, its change from the first.
func benchstatCells(unit string, samples ...[]float64) (cells []string) {
	var medians []float64
	for _, sample := range samples {
		if len(sample) > 0 {
			medians = append(medians, benchfile.Median(sample))
		}
	}
	scale := benchunit.CommonScale(medians, benchunit.ClassOf(unit))
	for i, sample := range samples {
		median, change := "-", ""
		if len(sample) > 0 {
			median = strings.TrimSpace(scale.Format(benchfile.Median(sample)) + " " + benchfile.Spread(sample))
		}
		if base := samples[0]; i > 0 && len(sample) > 0 && len(base) > 0 {
			test := benchmath.AssumeNothing.Compare(benchfile.NewSample(base), benchfile.NewSample(sample))
			change = test.FormatDelta(benchfile.Median(base), benchfile.Median(sample)) + " (" + test.String() + ")"
		}
		cells = slices.Concat(cells, []string{median, change}[:min(i+1, 2)])
	}
	return cells
}
