package compare

import (
	"encoding/json"
	"fmt"
	"math"
)

// Verdict is what the evidence says about one unit of one benchmark.
type Verdict string

const (
	Regressed    Verdict = "regressed"
	Improved     Verdict = "improved"
	Unchanged    Verdict = "unchanged" // a change beyond the threshold is ruled out
	Inconclusive Verdict = "inconclusive"
)

// ID names a benchmark.
type ID struct {
	Package   string `json:"package"`
	Benchmark string `json:"benchmark"`
}

// Qualified returns the name with its package.
func (id ID) Qualified() string {
	if id.Package == "" {
		return id.Benchmark
	}
	return id.Package + "." + id.Benchmark
}

// Row is the verdict on one unit of one benchmark.
type Row struct {
	ID
	Unit       string    `json:"unit"`
	Verdict    Verdict   `json:"verdict"`
	Accepted   bool      `json:"accepted,omitempty"` // waived by the user
	Old        float64   `json:"old"`
	New        float64   `json:"new"`
	Delta      Percent   `json:"delta_percent"`
	Interval   *Interval `json:"interval_percent,omitempty"`
	OldSamples int       `json:"old_samples"`
	NewSamples int       `json:"new_samples"`
	// RulesOut is the bound of a row that did not regress: any larger loss is ruled out.
	RulesOut *Percent `json:"rules_out_percent,omitempty"`
	// NoVerdict marks an inconclusive row that leaves too much open to pass, such as a doubling.
	NoVerdict bool `json:"no_verdict,omitempty"`
	// Note is a reason, or what to do. Rows with the same note are reported together.
	Note string `json:"note,omitempty"`
	// Threshold is set where the settings give this row another than the report's.
	Threshold  *float64 `json:"threshold_percent,omitempty"`
	AcceptedBy string   `json:"accepted_by,omitempty"`
	// SameCode marks a row that is unchanged because all that it runs and reads is the same.
	SameCode bool `json:"same_code,omitempty"`
	// OwnChanges are the edited declarations and data files of the benchmark itself.
	OwnChanges []string `json:"benchmark_changed,omitempty"`
	// Unlike says that each side ran its own version of those, so the row says nothing about the code.
	Unlike    bool         `json:"unlike,omitempty"`
	Functions []Function   `json:"functions,omitempty"`
	Why       *Explanation `json:"why,omitempty"`
	// Cause names the edit behind a regression. Rows with the same cause are reported together.
	Cause string `json:"cause,omitempty"`
}

// Doubling is the loss that every row must rule out for a check to pass.
const Doubling Percent = 100

// Bound records what loss the row's interval rules out. A row without an interval must be exact.
func (row *Row) Bound(unit Unit, threshold Percent) {
	interval := Interval{row.Delta, row.Delta}
	if row.Interval != nil {
		interval = *row.Interval
	}
	worst := unit.WorstLoss(interval)
	if row.Verdict == Inconclusive && worst > threshold && unit.mayDouble(interval) {
		row.NoVerdict = true
	}
	if row.Verdict != Regressed && !row.NoVerdict {
		row.RulesOut = &worst
	}
}

// IsUntimed reports whether a row has only the figures of the one run that found the benchmark.
func (row Row) IsUntimed() bool {
	return row.Verdict == Inconclusive && row.Interval == nil && row.NewSamples <= 1
}

// Interval is the 95% confidence interval of a change.
type Interval struct {
	Low  Percent `json:"low"`
	High Percent `json:"high"`
}

// Function is a function that costs more than before. In [Row.Functions], the cost is the runs of
// its hottest block in one operation. In an [Explanation], it is in the explanation's unit.
type Function struct {
	Name   string  `json:"name"`
	Edited bool    `json:"edited"`
	Old    float64 `json:"old"`
	New    float64 `json:"new"`
	File   string  `json:"file,omitempty"` // from the root of the repository, with slashes
	Line   int     `json:"line,omitempty"`
}

// Explanation says where the profiles of the two sides differ, for one operation.
type Explanation struct {
	Unit string  `json:"unit"`
	Old  float64 `json:"old"`
	New  float64 `json:"new"`
	// WithinNoise says that the profiles show no clear difference, so that nothing is blamed.
	WithinNoise bool       `json:"within_noise,omitempty"`
	Functions   []Function `json:"functions,omitempty"` // the most added first
	Lines       []Line     `json:"lines,omitempty"`     // the most added first
	// Folder holds the two profiles and the flame graph, relative to the output folder.
	Folder string `json:"folder,omitempty"`
}

// Line is a line of source that costs more than before.
type Line struct {
	File     string  `json:"file"` // from the root of the repository, with slashes
	Line     int     `json:"line"`
	Function string  `json:"function"`
	Text     string  `json:"text,omitempty"`
	Added    float64 `json:"added"`
	Edited   bool    `json:"edited"`
	In       string  `json:"in,omitempty"` // the library code that does the work on its behalf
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

// FromLog returns the change whose ratio has the given natural logarithm.
func FromLog(logRatio float64) Percent { return Change(1, math.Exp(logRatio)) }

// Log returns the natural logarithm of the ratio, a form in which changes add up.
func (p Percent) Log() float64 { return math.Log1p(float64(p) / 100) }

// Size returns the change without its sign.
func (p Percent) Size() float64 { return math.Abs(float64(p)) }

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

// IsPast reports whether the whole interval lies beyond the threshold, on either side.
func (i *Interval) IsPast(threshold float64) bool {
	return i != nil && (float64(i.Low) > threshold || float64(i.High) < -threshold)
}
