package compare

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"example.com/solvebench/internal/base/display"
)

// Verdict is what the evidence says about one unit of one benchmark.
type Verdict string

const (
	Regressed    Verdict = "regressed"
	Improved     Verdict = "improved"
	Unchanged    Verdict = "unchanged" // a change beyond the threshold is ruled out
	Inconclusive Verdict = "inconclusive"
)

var gravestFirst = []Verdict{Regressed, Inconclusive, Improved, Unchanged}

// Report holds the verdicts on two sets of results.
type Report struct {
	Old       string   `json:"old"`
	New       string   `json:"new"`
	Threshold float64  `json:"threshold_percent"`
	Rows      []Row    `json:"rows"`
	Added     []ID     `json:"added"`
	Removed   []ID     `json:"removed"`
	Warnings  []string `json:"warnings"`
}

// NewReport returns an empty report, whose lists are empty rather than null in JSON.
func NewReport(oldName, newName string, threshold float64) *Report {
	return &Report{oldName, newName, threshold, []Row{}, []ID{}, []ID{}, []string{}}
}

// ID names a benchmark.
type ID struct {
	Package   string `json:"package"`
	Benchmark string `json:"benchmark"`
}

// Row is the verdict on one unit of one benchmark.
type Row struct {
	ID
	Unit       string     `json:"unit"`
	Verdict    Verdict    `json:"verdict"`
	Accepted   bool       `json:"accepted,omitempty"` // waived by the user
	Old        float64    `json:"old"`
	New        float64    `json:"new"`
	Delta      Percent    `json:"delta_percent"`
	Interval   *Interval  `json:"interval_percent,omitempty"`
	OldSamples int        `json:"old_samples"`
	NewSamples int        `json:"new_samples"`
	Note       string     `json:"note,omitempty"`
	Functions  []Function `json:"functions,omitempty"`
}

// Interval is the 95% confidence interval of a change.
type Interval struct {
	Low  Percent `json:"low"`
	High Percent `json:"high"`
}

// Function is a place where a benchmark does more work than before.
type Function struct {
	Name   string  `json:"name"`
	Edited bool    `json:"edited"`
	Old    float64 `json:"old"` // runs of its hottest block in one operation
	New    float64 `json:"new"`
}

// Percent is a relative change. It is infinite for a change from zero, which JSON shows as null.
type Percent float64

// Change returns the change from before to after.
func Change(before, after float64) Percent {
	if before == after {
		return 0
	}
	return Percent((after - before) / math.Abs(before) * 100)
}

func (p Percent) finite() bool { return !math.IsInf(float64(p), 0) && !math.IsNaN(float64(p)) }

func (p Percent) String() string {
	switch {
	case !p.finite():
		return "from 0"
	case p == 0:
		return "0.00%"
	}
	return fmt.Sprintf("%+.2f%%", float64(p))
}

func (p Percent) MarshalJSON() ([]byte, error) {
	if !p.finite() {
		return []byte("null"), nil
	}
	return json.Marshal(float64(p))
}

// Warn adds a warning.
func (r *Report) Warn(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

// Count returns the number of rows with the verdict, less the accepted ones.
func (r *Report) Count(verdict Verdict) int {
	return len(r.rowsWhere(func(row Row) bool { return row.Verdict == verdict && !row.Accepted }))
}

// Summary counts the verdicts in one line.
func (r *Report) Summary() string {
	var parts []string
	for _, verdict := range gravestFirst {
		if count := r.Count(verdict); count > 0 {
			parts = append(parts, display.Count(count)+" "+string(verdict))
		}
	}
	if accepted := r.rowsWhere(func(row Row) bool { return row.Accepted }); len(accepted) > 0 {
		parts = append(parts, display.Count(len(accepted))+" accepted")
	}
	return strings.Join(parts, ", ")
}

// Outcome tells whether the report fails a check. If so, reason says why; if not, reason is a
// caution or empty. Under strict, inconclusive rows fail too.
func (r *Report) Outcome(strict bool) (failed bool, reason string) {
	regressed, inconclusive := r.Count(Regressed), r.Count(Inconclusive)
	switch {
	case regressed > 0:
		return true, display.Counted(regressed, "regression")
	case inconclusive > 0 && strict:
		return true, display.Counted(inconclusive, "inconclusive row") + ", and --strict is set"
	case inconclusive > 0:
		return false, display.Counted(inconclusive, "inconclusive row") + " may hide a regression"
	}
	return false, ""
}

func (r *Report) rowsWhere(keep func(Row) bool) []Row {
	var rows []Row
	for _, row := range r.Rows {
		if keep(row) {
			rows = append(rows, row)
		}
	}
	return rows
}
