package compare

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/internal/regress/config"
)

func timeRow(name string, verdict Verdict, delta Percent, note string) Row {
	return Row{
		ID: ID{"m", "Benchmark" + name}, Unit: "sec/op", Verdict: verdict, Old: 1e-6, New: 1e-6 * (1 + float64(delta)/100),
		Delta: delta, Interval: &Interval{delta - 2, delta + 2}, OldSamples: 8, NewSamples: 8, Note: note,
	}
}

func busyReport() *Report {
	r := NewReport("base", "head", 5)
	worst := timeRow("Stats", Regressed, 40, "")
	worst.Why = &Explanation{
		Unit:      "sec/op",
		Functions: []Function{{Name: "m.Stats", Edited: true, Old: 1e-7, New: 5e-7, File: "stats.go", Line: 10}},
		Lines:     []Line{{File: "stats.go", Line: 12, Added: 3e-7, In: "bytes.Clone", Text: "\tb = bytes.Clone(b)"}},
	}
	r.Rows = []Row{timeRow("Small", Regressed, 8, ""), worst, timeRow("Known", Regressed, 20, ""), timeRow("Fast", Improved, -30, "")}
	for i := range 7 {
		r.Rows = append(r.Rows, timeRow(fmt.Sprint("Noisy", i), Inconclusive, 4, "raise --budget"))
		r.Rows = append(r.Rows, timeRow(fmt.Sprint("Quiet", i), Unchanged, 0, ""))
	}
	r.Rows[len(r.Rows)-2].Note = "use a quieter machine"
	r.NotJudged = []NotJudged{{ID: ID{"m", "BenchmarkEndless"}, Reason: "it takes longer than --budget"}}
	r.NotBenchmarked = []Place{{"m.Save", "save.go", 3}}
	r.Warnings.Addf("a warning")
	r.Warnings.Addf("a warning")
	waivers, _ := config.ParseWaivers("abc", "Accept-Slowdown: Known it validates")
	byFlag, _ := config.FlagWaivers([]string{"Quiet"})
	r.Waive(append(waivers, byFlag...))
	return r
}

func expectInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("no %q at its place in\n%s", part, text)
		}
	}
}

func TestTheReportIsInTheOrderOfAReviewersNeeds(t *testing.T) {
	r := busyReport()
	expectInOrder(t, r.Text(), "2 benchmarks got worse.\n2 regressed, 7 inconclusive, 1 improved, 7 unchanged, 1 accepted, 1 not judged",
		"regressed: BenchmarkStats sec/op +40.00%\n", "m.Stats (edited): +400 ns an operation, at stats.go:10\n",
		"stats.go:12: +300 ns in bytes.Clone: b = bytes.Clone(b)\n", "regressed: BenchmarkSmall",
		"inconclusive: BenchmarkNoisy4", "inconclusive: 1 more row", "for these 6 rows: raise --budget\n",
		"inconclusive: BenchmarkNoisy6 sec/op +4.00%: use a quieter machine\n",
		"not judged: BenchmarkEndless: it takes", "regressed (accepted): BenchmarkKnown", "Known in commit abc: it validates",
		"improved: BenchmarkFast", "edited, but run by no selected benchmark: m.Save (save.go:3)")
	expectInOrder(t, r.Markdown(), "### Benchmarks: 2 regressed", "**2 benchmarks got worse.**",
		"| BenchmarkStats | sec/op | 1.00 µs | 1.40 µs | +40.00% | regressed | m.Stats", "hottest line stats.go", "| BenchmarkSmall",
		"stats.go:12: +300 ns in bytes.Clone", "**Inconclusive**: raise", "1 more row", "quieter", "BenchmarkEndless", "**Accepted**", "**Improved**",
		"warning: a warning", "Quiet waived nothing")
	for name, text := range map[string]string{"text": r.Text(), "Markdown": r.Markdown()} {
		if strings.Contains(text, "Quiet0") || strings.Count(text, "raise") != 1 || strings.Count(text, "a warning") > 1 {
			t.Errorf("the %s lists an unchanged row, or repeats itself:\n%s", name, text)
		}
	}
	saved, err := r.Files()
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{r.FullMarkdown(), string(saved["report.txt"]), string(saved["report.csv"]), string(saved["report.json"])} {
		if !strings.Contains(text, "Quiet6") || !strings.Contains(text, "Noisy6") || !strings.Contains(text, "Endless") {
			t.Errorf("a row is missing from\n%s", text)
		}
	}
	expectInOrder(t, string(saved["report.json"]), "{\n  \"verdict\": \"regressed\"", `"not_judged": 1`, `"old": "base"`)
}

func TestARowPastItsThresholdIsNeverCountedAway(t *testing.T) {
	r := NewReport("base", "head", 5)
	for i := range 12 {
		r.Rows = append(r.Rows, timeRow(fmt.Sprint("Suspect", i), Inconclusive, 30, "not confirmed"))
	}
	if got := strings.Count(r.Text(), "BenchmarkSuspect"); got != 12 {
		t.Errorf("%d of 12 are named", got)
	}
}

func TestMarkdownFitsGitHubsLimits(t *testing.T) {
	r := busyReport()
	for i := range 1500 {
		name := fmt.Sprint(strings.Repeat("*", 100), i)
		r.Rows = append(r.Rows, timeRow(name, Regressed, 10, ""), timeRow(name, Unchanged, 0, ""), timeRow(name, Inconclusive, 1, name))
	}
	r.Warnings.Addf("%s", strings.Repeat("x", 2<<20))
	for limit, text := range map[int]string{65_536: r.Markdown(), 1 << 20: r.FullMarkdown()} {
		if len(text) > limit {
			t.Errorf("%d bytes, past %d", len(text), limit)
		}
		expectInOrder(t, text, "1,502 regressed", "BenchmarkStats", "left out for lack of room", "Inconclusive", "raise")
	}
}

func TestOutcome(t *testing.T) {
	bounded := func(verdict Verdict, low, high Percent) Row {
		row := timeRow("A", verdict, (low+high)/2, "")
		row.Interval = &Interval{low, high}
		row.Bound(DescribeUnit(row.Unit, nil), 5)
		return row
	}
	skipped := []NotJudged{{ID: ID{"m", "BenchmarkB"}, Reason: "it skips itself"}}
	for _, c := range []struct {
		row             Row
		notJudged       []NotJudged
		accept          string
		lenient, strict Status
		headline        string
	}{
		{bounded(Unchanged, -1, 3.21), nil, "", Passed, Passed, "No regression. There is no loss above 3.3%."},
		{bounded(Inconclusive, -9, 18), nil, "", Passed, NoVerdict, "No regression was found. There is no loss above 18%."},
		{bounded(Inconclusive, -60, -50), nil, "", Passed, Passed, "No regression. There is no loss."},
		{bounded(Inconclusive, -9, 100), nil, "", NoVerdict, NoVerdict, "No verdict: 1 benchmark could not be judged."},
		{bounded(Unchanged, -1, 3), skipped, "", NoVerdict, NoVerdict, "No verdict: 1 benchmark could not be judged."},
		{bounded(Unchanged, -1, 3), skipped, "B$", Passed, Passed, "No regression. There is no loss above 3%."},
		{bounded(Regressed, 20, 30), skipped, "", Failed, Failed, "1 benchmark got worse."},
	} {
		r := NewReport("base", "head", 5)
		if r.Rows, r.NotJudged = []Row{c.row}, slices.Clone(c.notJudged); c.accept != "" {
			waivers, _ := config.FlagWaivers([]string{c.accept})
			r.Waive(waivers)
		}
		lenient, _ := r.Outcome(false)
		if strict, _ := r.Outcome(true); lenient != c.lenient || strict != c.strict || r.Headline() != c.headline {
			t.Errorf("%s: got status %d, %d under --strict, and %q", c.row.Figures(), lenient, strict, r.Headline())
		}
	}
}

func TestRegressionsAreGroupedByCauseUnderOneOverallFigure(t *testing.T) {
	r := NewReport("base", "head", 5)
	r.Rows = []Row{timeRow("A", Regressed, 300, ""), timeRow("B", Regressed, 100, ""), timeRow("C", Regressed, 100, ""), timeRow("D", Unchanged, 0, "")}
	r.Rows[0].Cause, r.Rows[1].Cause, r.Rows[2].Cause, r.MeasuredBecause = "the edit of f", "the edit of g", "the edit of f", "m.go differs"
	for _, text := range []string{r.Text(), r.Markdown()} {
		expectInOrder(t, text, "overall time: +100.00%", "of 4 benchmarks", "measured because m.go differs",
			"cause of 2 regressed benchmarks: the edit of f", "BenchmarkA", "BenchmarkC", "cause of 1 regressed benchmark: the edit of g", "BenchmarkB")
	}
}
