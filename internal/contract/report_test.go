package contract

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"example.com/solvebench/internal/regress/compare"
)

// Some fields of the gate's report appear only after seconds of profiling, or in rare cases. A
// report that has them all brings them out. The GitHub Action reads the files and lines.
func TestJSONFieldsOfAFullReport(t *testing.T) {
	functions := []compare.Function{{File: "a.go", Line: 1}}
	report := compare.NewReport("old", "new", 5)
	report.NotJudged, report.Skipped, report.NotBenchmarked = []compare.NotJudged{{}}, []compare.ID{{}}, []compare.Place{{}}
	report.Rows = []compare.Row{{
		Verdict: compare.Regressed, Threshold: new(10.0), SameCode: true, OwnChanges: []string{"in.txt"}, Functions: functions,
		Why: &compare.Explanation{
			WithinNoise: true, Functions: functions, Lines: []compare.Line{{Text: "x++", In: "bytes.Clone"}}, Folder: "why",
		},
	}}
	var document any
	if text, err := json.Marshal(report); err != nil || json.Unmarshal(text, &document) != nil {
		t.Fatalf("got %s, %v", text, err)
	}
	fields := map[string]bool{}
	collectFields(fields, "gate ", document)
	expectPinned(t, "testdata/documents/report.txt", slices.Sorted(maps.Keys(fields)))
}
