package compare

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/regress/config"
)

// Report holds the verdicts on two sets of results.
type Report struct {
	Old       string   `json:"old"`
	New       string   `json:"new"`
	Threshold float64  `json:"threshold_percent"`
	Rows      []Row    `json:"rows"`
	Added     []ID     `json:"added"`
	Removed   []ID     `json:"removed"`
	Warnings  Warnings `json:"warnings"`
	// NotJudged are the benchmarks that both sides have, but that gave no figures to make a row of.
	NotJudged []NotJudged `json:"not_judged,omitempty"`
	// Skipped are the benchmarks that the settings leave out.
	Skipped []ID `json:"skipped,omitempty"`
	// NotBenchmarked are the edited functions that no benchmark runs.
	NotBenchmarked []Place `json:"not_benchmarked,omitempty"`
	// MeasuredBecause says why no proof could spare the benchmarks a measurement.
	MeasuredBecause string `json:"measured_because,omitempty"`
	// Remarks say which benchmark files and data differ, whose were run, and for how long.
	Remarks []string `json:"remarks,omitempty"`
}

// NotJudged is a benchmark without a verdict. The reason should also say what to do.
type NotJudged struct {
	ID
	Reason     string `json:"reason"`
	AcceptedBy string `json:"accepted_by,omitempty"` // set if the user waived it
}

// Place is a function and where it is declared.
type Place struct {
	Name string `json:"name"`
	File string `json:"file"` // from the root of the repository, with slashes
	Line int    `json:"line"`
}

// Warnings is a list of messages, each of which appears once.
type Warnings []string

// Add appends the messages that the list lacks.
func (w *Warnings) Add(messages ...string) {
	for _, message := range messages {
		if !slices.Contains(*w, message) {
			*w = append(*w, message)
		}
	}
}

// Addf adds a formatted message.
func (w *Warnings) Addf(format string, args ...any) { w.Add(fmt.Sprintf(format, args...)) }

// NewReport returns an empty report, whose lists are empty rather than null in JSON.
func NewReport(oldName, newName string, threshold float64) *Report {
	return &Report{
		Old: oldName, New: newName, Threshold: threshold,
		Rows: []Row{}, Added: []ID{}, Removed: []ID{}, Warnings: Warnings{},
	}
}

// Waive accepts the rows that would fail, in the benchmarks that a waiver names.
func (r *Report) Waive(waivers []config.Waiver) {
	for _, waiver := range waivers {
		used, by := false, waiver.WithReason()
		for i, benchmark := range r.NotJudged {
			if waiver.Pattern.MatchesBenchmark(benchmark.Benchmark) {
				r.NotJudged[i].AcceptedBy, used = by, true
			}
		}
		for i := range r.Rows {
			row := &r.Rows[i]
			if (row.Verdict == Regressed || row.Verdict == Inconclusive) && waiver.Pattern.MatchesBenchmark(row.Benchmark) {
				row.Accepted, row.AcceptedBy, used = true, by, true
			}
		}
		if !used {
			r.Warnings.Addf("%s waived nothing", waiver)
		}
	}
}

// count returns the number of rows with the verdict, less the accepted ones.
func (r *Report) count(verdict Verdict) int { return len(r.rowsWith(verdict)) }

// summary counts the verdicts in one line.
func (r *Report) summary() string {
	var parts []string
	add := func(count int, what string) {
		if count > 0 {
			parts = append(parts, display.Count(count)+" "+what)
		}
	}
	for _, verdict := range []Verdict{Regressed, Inconclusive, Improved, Unchanged} {
		add(r.count(verdict), string(verdict))
	}
	add(len(r.acceptedRows()), "accepted")
	add(len(r.NotJudged), "not judged")
	return strings.Join(parts, ", ")
}

// MarshalJSON puts the verdict on the whole before the report's fields.
func (r *Report) MarshalJSON() ([]byte, error) {
	type fields Report // without this method
	type counts struct {
		Regressed    int `json:"regressed"`
		Inconclusive int `json:"inconclusive"`
		Improved     int `json:"improved"`
		Unchanged    int `json:"unchanged"`
		Accepted     int `json:"accepted"`
		NotJudged    int `json:"not_judged"`
	}
	status, _ := r.Outcome(false)
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(struct {
		Verdict   Verdict  `json:"verdict"`
		Headline  string   `json:"headline"`
		Counts    counts   `json:"counts"`
		NoVerdict bool     `json:"no_verdict,omitempty"`
		RulesOut  *Percent `json:"rules_out_percent,omitempty"`
		Geomean   *Geomean `json:"geomean,omitempty"`
		*fields
	}{r.Verdict(), r.Headline(), counts{
		r.count(Regressed), r.count(Inconclusive), r.count(Improved), r.count(Unchanged), len(r.acceptedRows()), len(r.NotJudged),
	}, status == NoVerdict, r.rulesOut(), r.geomean(), (*fields)(r)})
	return out.Bytes(), err
}

// Files returns the report in each format, by the name of its file in an output folder. All but
// the Markdown, which is sized for a pull request, have every row.
func (r *Report) Files() (map[string][]byte, error) {
	document, err := r.MarshalJSON()
	return map[string][]byte{
		"report.txt": []byte(r.FullText()), "report.md": []byte(r.Markdown()),
		"report.csv": []byte(r.CSV()), "report.json": document,
	}, err
}

func (r *Report) rowsWith(verdict Verdict) []Row {
	return r.rowsWhere(func(row Row) bool { return row.Verdict == verdict && !row.Accepted })
}

func (r *Report) acceptedRows() []Row { return r.rowsWhere(func(row Row) bool { return row.Accepted }) }

func (r *Report) rowsWhere(keep func(Row) bool) []Row {
	var rows []Row
	for _, row := range r.Rows {
		if keep(row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// grouped splits items by key, in order of first appearance.
func grouped[Item any, Key comparable](items []Item, key func(Item) Key) [][]Item {
	var groups [][]Item
	index := map[Key]int{}
	for _, item := range items {
		i, seen := index[key(item)]
		if !seen {
			i, index[key(item)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}
