package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
)

func timeRow(verdict compare.Verdict, delta, low, high compare.Percent) compare.Row {
	return compare.Row{
		ID: compare.ID{Benchmark: "BenchmarkSolve/game=nim/input=n20/impl=dp"}, Unit: benchfile.Time,
		Verdict: verdict, Old: 1e-6, New: 2e-6, Delta: delta, Interval: &compare.Interval{Low: low, High: high},
	}
}

func TestChangesInWords(t *testing.T) {
	for want, row := range map[string]compare.Row{
		"12% faster (9 to 15%)":                   timeRow(compare.Improved, -12, -15, -9),
		"4.00× faster (2.50× to 5.00×)":           timeRow(compare.Improved, -75, -80, -60),
		"8% slower (5 to 11%)":                    timeRow(compare.Regressed, 8, 5, 11),
		"3.00× slower (2.90× to 3.10×)":           timeRow(compare.Regressed, 200, 190, 210),
		"no change beyond 3%":                     timeRow(compare.Unchanged, 1, 0.5, 1.5),
		"no change beyond 7%":                     timeRow(compare.Unchanged, -2, -6.2, 2),
		"too noisy to tell (-30 to +40% in time)": timeRow(compare.Inconclusive, 4, -30, 40),
		"too noisy to tell (+1 to +9% in time)":   timeRow(compare.Inconclusive, 4, 1, 9),
	} {
		if got := change(row); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEachLineSaysIfItIsUnpaired(t *testing.T) {
	row := timeRow(compare.Improved, -12, -15, -9)
	report := &compare.Report{Rows: []compare.Row{row, {ID: row.ID, Unit: benchfile.States, Old: 20, New: 10}}}
	const line = "right; 12% faster (9 to 15%); states 20 → 10"
	if text := verdicts(report, true); !strings.Contains(text, line+"\n") || strings.Contains(text, "npaired") {
		t.Errorf("paired:\n%s", text)
	}
	if text := verdicts(report, false); !strings.Contains(text, line+"; unpaired\n") {
		t.Errorf("unpaired:\n%s", text)
	}
}

func TestResultsArePairedOnlyWithTheirOwnBinary(t *testing.T) {
	s := store{t.TempDir()}
	if _, err := s.hasBinary(); err == nil || !strings.Contains(err.Error(), "make baseline") {
		t.Errorf("with no baseline: %v", err)
	}
	expect := func(want bool, path string, text []byte) {
		t.Helper()
		os.WriteFile(path, text, 0o666)
		if got, err := s.hasBinary(); got != want || err != nil {
			t.Errorf("after writing %q: got %t, %v", text, got, err)
		}
	}
	expect(false, s.results(), []byte("BenchmarkX 1 1 ns/op\n"))
	expect(false, s.binary(), []byte("one program"))
	line, _ := digestLine(s.binary())
	expect(true, s.results(), line)
	expect(false, s.binary(), []byte("another"))
}

func TestTheVariablesSelectBenchmarks(t *testing.T) {
	j, err := parseJob([]string{"-game", "nim can-i-win", "-impl", "naive,dp", "-input", "n100"})
	if err != nil {
		t.Fatal(err)
	}
	if got := j.names(); !slices.Equal(got, []string{"BenchmarkSolve/game=nim/input=n100/impl=dp"}) {
		t.Errorf("got %q", got)
	}
	if _, err := parseJob([]string{"-game", "nim", "-impl", "fusion"}); err == nil {
		t.Error("an unknown solver was taken")
	}
}
