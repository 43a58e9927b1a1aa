package history

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate"
	fake "example.com/solvebench/internal/regress/gate/gatetest"
)

// scripted is an engine that gives one report for each head, whatever the base.
type scripted map[string]*compare.Report

func (s scripted) Compare(_ context.Context, request gate.Request) (*gate.Result, error) {
	return &gate.Result{Report: s[request.Head]}, nil
}

// reportOf reads words such as "slow:A/1", each of which says what the gate found for a benchmark.
func reportOf(words string) *compare.Report {
	report := &compare.Report{}
	for word := range strings.FieldsSeq(words) {
		kinds, name, _ := strings.Cut(word, ":")
		id := compare.ID{Package: fake.Package, Benchmark: name}
		row := compare.Row{ID: id, Unit: benchfile.Time, Verdict: compare.Unchanged, Interval: &compare.Interval{Low: -1, High: 1}, NewSamples: 9}
		for kind := range strings.SplitSeq(kinds, ",") {
			switch kind {
			case "same":
				row.SameCode = true
			case "slow":
				row.Verdict, row.Delta, row.Interval = compare.Regressed, 50, &compare.Interval{Low: 49, High: 51}
			case "rewritten":
				row.OwnChanges = []string{name}
			case "unlike":
				row.OwnChanges, row.Unlike, row.Verdict = []string{name}, true, compare.Inconclusive
			}
		}
		switch kinds {
		case "added":
			report.Added = append(report.Added, id)
		case "removed":
			report.Removed = append(report.Removed, id)
		case "unjudged":
			report.NotJudged = append(report.NotJudged, compare.NotJudged{ID: id})
		default:
			report.Rows = append(report.Rows, row)
		}
	}
	return report
}

func TestBenchmarksAreFollowedThroughWhatTheGateReports(t *testing.T) {
	const start = "timed:A/1 slow:A/2 timed:B"
	for name, c := range map[string]struct {
		later []string
		want  string
	}{
		"a parent whose code is the same": {[]string{"same:A same:B"}, "A/1 to 2, A/2 to 2, B to 2; 1 open"},
		"a parent that is removed":        {[]string{"removed:A same:B"}, "B to 2; 0 open"},
		"a parent that is renamed":        {[]string{"removed:A rewritten:C/1 rewritten:C/2 same:B"}, "C/1 to 2, C/2 to 2, B to 2; 1 open"},
		"a case that an edit drops":       {[]string{"rewritten:A/1 same:B"}, "A/1 to 2, B to 2; 0 open"},
		"a parent known only by name":     {[]string{"same:A same:B added:C", "same:A same:B timed:C/1"}, "A/1 to 3, A/2 to 3, B to 3, C/1 to 3; 1 open"},
		"a slowdown beside an edit":       {[]string{"same:A rewritten,slow:B"}, "A/1 to 2, A/2 to 2, B to 2; 2 open"},
		"an edit that prevents comparing": {[]string{"same:A unlike:B"}, "A/1 to 2, A/2 to 2, B to 2; 1 open; no verdict"},
		"one that starts to skip itself":  {[]string{"same:A unjudged:B", "same:A"}, "A/1 to 3, A/2 to 3, B to 2; 1 open; no verdict"},
	} {
		w, engine := fake.New(1), scripted{}
		for _, words := range slices.Concat([]string{start}, c.later) {
			engine[w.Commit(words, nil).Hash] = reportOf(words)
		}
		r := newRun(engine.Compare, &folder{dir: t.TempDir(), entries: map[string]*entry{}}, optionsFor(w, ""))
		if err := r.replay(t.Context(), 1, len(w.Line)-1); err != nil {
			t.Fatal(err)
		}
		r.conclude(1, len(w.Line)-1)
		var present []string
		for _, b := range r.timeline.benchmarks {
			if !b.removed {
				present = append(present, fmt.Sprint(b.id.Benchmark, " to ", b.last))
			}
		}
		got := fmt.Sprintf("%s; %d open", strings.Join(present, ", "), r.result.Failures())
		if r.result.Incomplete() != nil {
			got += "; no verdict"
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
