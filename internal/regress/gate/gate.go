// Package gate judges the benchmarks of a Go module's working tree against an earlier revision.
// It weighs exact evidence (counted work, allocations, exact units) and paired timing, and fails
// nothing that fresh processes do not show a second time.
package gate

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"example.com/solvebench/internal/regress/compare"
)

// Run builds both revisions and compares them.
func Run(ctx context.Context, options Options) (*Result, error) {
	w, err := openWorkspace(ctx, options)
	if err != nil {
		return nil, err
	}
	defer w.close()
	report := compare.NewReport(fmt.Sprintf("%.12s (merge base with %s)", w.commits[base], options.Base),
		"working tree", options.Threshold)
	machine := newProcesses(w, options.Timeout)
	ids, err := machine.discover(ctx, options.Bench, report)
	if err != nil {
		return nil, err
	}
	trials, err := examine(ctx, machine, ids, options, report)
	if err != nil {
		return nil, err
	}
	waive(report, options.Accept)
	return &Result{report, machine.rawFile(base, trials), machine.rawFile(head, trials)}, nil
}

// waive marks the rows that would fail in accepted benchmarks.
func waive(report *compare.Report, accepted []*regexp.Regexp) {
	for _, pattern := range accepted {
		used := false
		for i, row := range report.Rows {
			named := pattern.MatchString(row.Benchmark) || pattern.MatchString(strings.TrimPrefix(row.Benchmark, "Benchmark"))
			if named && (row.Verdict == compare.Regressed || row.Verdict == compare.Inconclusive) {
				report.Rows[i].Accepted, used = true, true
			}
		}
		if !used {
			report.Warn("--accept %s waived nothing", pattern)
		}
	}
}
