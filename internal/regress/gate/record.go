package gate

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
	"example.com/solvebench/internal/regress/verdict"
)

const (
	// recordFile is the name of the record in an output folder.
	recordFile    = "evidence.json"
	recordVersion = 1
	largestRecord = 256 << 20
)

// Record is all that a run found. Its report follows from it alone.
type Record struct {
	Version    int                 `json:"version"`
	Report     *unjudged           `json:"report"`
	SameCode   []compare.ID        `json:"same_code,omitempty"`
	Benchmarks []*verdict.Evidence `json:"benchmarks,omitempty"`
	Causes     []Cause             `json:"causes,omitempty"`
	Waivers    []config.Waiver     `json:"waivers,omitempty"`
}

// unjudged is a report without rows, and without the verdict that a report writes into its JSON.
type unjudged compare.Report

// Cause is what lies behind one regressed row.
type Cause struct {
	compare.ID
	Unit  string               `json:"unit"`
	Edits string               `json:"edits"`
	Why   *compare.Explanation `json:"why,omitempty"`
}

// Judge returns the verdicts on the record.
func (r *Record) Judge() *compare.Report {
	report := compare.Report(*r.Report)
	report.Rows, report.Warnings, report.NotJudged = []compare.Row{}, slices.Clone(report.Warnings), slices.Clone(report.NotJudged)
	for _, id := range r.SameCode {
		report.Rows = append(report.Rows, compare.Row{ID: id, Unit: benchfile.Time, Verdict: compare.Unchanged, SameCode: true, RulesOut: new(compare.Percent(0))})
	}
	for _, evidence := range r.Benchmarks {
		rows, _ := evidence.Judge()
		for _, row := range rows {
			if row.Threshold != nil && *row.Threshold == report.Threshold {
				row.Threshold = nil
			}
			if i := slices.IndexFunc(r.Causes, func(c Cause) bool { return c.ID == row.ID && c.Unit == row.Unit }); i >= 0 && row.Verdict == compare.Regressed {
				row.Cause, row.Why = r.Causes[i].Edits, r.Causes[i].Why
			}
			report.Rows = append(report.Rows, row)
		}
	}
	report.Waive(r.Waivers)
	return &report
}

// ReadRecord reads the record at path, or in the output folder at path.
func ReadRecord(path string) (*Record, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, recordFile)
	}
	text, err := files.ReadText(path, largestRecord)
	if err != nil {
		return nil, err
	}
	var record Record
	switch err := files.DecodeJSON(text, &record); {
	case record.Version > recordVersion:
		return nil, fmt.Errorf("%s has format %d, which needs a newer solvebench", path, record.Version)
	case err != nil:
		return nil, fmt.Errorf("%s is not the %s of a gate: %w", path, recordFile, err)
	case record.Version < 1 || record.Report == nil || slices.Contains(record.Benchmarks, nil) ||
		slices.ContainsFunc(record.Waivers, func(w config.Waiver) bool { return w.Pattern == config.Pattern{} }):
		return nil, fmt.Errorf("%s is not the %s of a gate: it lacks a version, a report or a part of its evidence", path, recordFile)
	}
	return &record, nil
}
