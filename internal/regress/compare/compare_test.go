package compare

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/config"
)

func compareTexts(t *testing.T, before, after string) (*Report, error) {
	t.Helper()
	var files [2]*benchfile.File
	for i, text := range []string{before, after} {
		var err error
		if files[i], err = benchfile.Parse([]string{"old", "new"}[i], []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	return Files(&config.Settings{Threshold: 5}, files[0], files[1])
}

func mustCompare(t *testing.T, before, after string) *Report {
	t.Helper()
	report, err := compareTexts(t, before, after)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func results(name, unit string, values ...float64) string {
	var text strings.Builder
	for _, value := range values {
		fmt.Fprintf(&text, "Benchmark%s 100 %v %s\n", name, value, unit)
	}
	return text.String()
}

// around returns six values within 1% of centre.
func around(centre float64) []float64 {
	return []float64{centre * 0.99, centre * 1.004, centre, centre * 1.01, centre * 0.997, centre * 1.002}
}

func TestVerdicts(t *testing.T) {
	six := func(value float64) []float64 { return []float64{value, value, value, value, value, value} }
	noisy := []float64{80, 120, 95, 130, 70, 105}
	for name, test := range map[string]struct {
		unit, declared string
		before, after  []float64
		want           Verdict
		note           string
	}{
		"slower":                  {"ns/op", "", around(100), around(110), Regressed, ""},
		"faster":                  {"ns/op", "", around(100), around(90), Improved, ""},
		"real but small":          {"ns/op", "", around(100), around(103), Unchanged, ""},
		"four samples":            {"ns/op", "", around(100)[:4], around(150)[:4], Regressed, ""},
		"one outlier":             {"ns/op", "", around(100), append(around(100), 300), Unchanged, ""},
		"a little noisy":          {"ns/op", "", []float64{95, 105, 98, 102, 93, 107}, around(100), Inconclusive, "-count 30"},
		"very noisy":              {"ns/op", "", noisy, noisy, Inconclusive, "quieter machine"},
		"less throughput":         {"MB/s", "", around(100), around(90), Regressed, ""},
		"more throughput":         {"MB/s", "", around(100), around(110), Improved, ""},
		"first allocation":        {"allocs/op", "", six(0), six(1), Regressed, ""},
		"no allocations":          {"allocs/op", "", six(0), six(0), Unchanged, ""},
		"bytes from zero":         {"B/op", "", six(0), around(100), Regressed, ""},
		"exact, one sample":       {"states/op", "assume=exact", []float64{100}, []float64{110}, Regressed, ""},
		"exact and equal":         {"states/op", "assume=exact", []float64{100}, []float64{100}, Unchanged, ""},
		"exact but varying":       {"states/op", "assume=exact", noisy, around(110), Inconclusive, "declared exact but varies"},
		"better=higher":           {"hits/op", "better=higher", around(100), around(90), Regressed, ""},
		"better=lower":            {"drops/s", "better=lower", around(100), around(90), Improved, ""},
		"a latency":               {"p99-ns", "", around(100), around(120), Regressed, ""},
		"negative values":         {"score", "better=higher", around(-100), around(-120), Regressed, ""},
		"more errors":             {"error_responses/sec", "", six(0), around(50), Inconclusive, "better=lower"},
		"fewer misses":            {"cache-misses/s", "", around(100), around(50), Inconclusive, "[[unit]]"},
		"fewer hits":              {"hits/op", "", around(100), around(50), Inconclusive, "better=higher"},
		"fewer requests":          {"retrievals/s", "", around(100), around(50), Regressed, "taken to be better when higher"},
		"flickering count":        {"allocs/op", "", append(six(9), 9, 9, 10, 10), append(six(10), 10, 10, 9, 9), Inconclusive, "flickers"},
		"a clear step in a count": {"allocs/op", "", append(six(9), 9, 9, 10, 10), append(six(14), 14, 14, 13, 13), Regressed, ""},
		"one odd count":           {"B/op", "", six(100), append(six(100), 300), Unchanged, ""},
		"no direction":            {"ratio", "", around(100), around(120), Inconclusive, "better=lower"},
	} {
		declaration := fmt.Sprintln("Unit", test.unit, test.declared)
		row := mustCompare(t, results("X", test.unit, test.before...), declaration+results("X", test.unit, test.after...)).Rows[0]
		if row.Verdict != test.want || !strings.Contains(row.Note, test.note) {
			t.Errorf("%s: got %s (%s), want %s (%s)", name, row.Verdict, row.Note, test.want, test.note)
		}
		if row.Interval != nil && row.Old != 0 && row.Interval.Low == row.Interval.High {
			t.Errorf("%s: the interval has no width", name)
		}
	}
}

func TestFilesThatCannotShowAChange(t *testing.T) {
	good := results("X", "ns/op", around(100)...)
	for after, want := range map[string]string{
		"PASS\n":                              "new: no benchmark results",
		"BenchmarkX 1 1,5 ns/op\n":            "no usable benchmark results: new:1:",
		results("X", "ns/op", around(-5)...):  "no usable benchmark results: new:1: -4.95e-09 sec/op is not a measurement",
		good + "FAIL\n":                       "new:7: shows a failed run",
		results("Y", "ns/op", around(100)...): "nothing to compare",
		results("X", "B/op", around(100)...):  "nothing to compare",
		results("X", "ns/op", 500, 501):       "too few samples",
	} {
		if _, err := compareTexts(t, good, after); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestMatching(t *testing.T) {
	file := func(lines string) string {
		var text strings.Builder
		for line := range strings.SplitSeq(lines, ",") {
			if strings.Contains(line, ":") {
				text.WriteString(line + "\n")
			} else {
				text.WriteString(results(line, "ns/op", around(100)...))
			}
		}
		return text.String()
	}
	for _, test := range []struct{ before, after, want, warning string }{
		{"A-2,B-2", "A-8,B-8", "2 +[] -[]", "GOMAXPROCS differs, which may itself explain a change: 2 against 8"},
		{"A,N-64", "A-8,N-64-8", "2 +[] -[]", "1 against 8"},
		{"N-64-8", "N-64", "1 +[] -[]", "8 against 1"},
		{"A,N-64", "A,N-128", "1 +[{ BenchmarkN-128}] -[{ BenchmarkN-64}]", ""},
		{"A,A-2,B", "A-8,B-8", "1 +[{ BenchmarkA-8}] -[{ BenchmarkA} { BenchmarkA-2}]", "1 against 8"},
		{"cpu: x,A", "cpu: y,A", "1 +[] -[]", `cpu differs, which may itself explain a change: "x" against "y"`},
		{"cpu: x,A,cpu: y,A", "cpu: y,A", "1 +[] -[{ BenchmarkA}]", ""},
		{"pkg: p,A,pkg: q,A", "pkg: q,A,pkg: r,A", "1 +[{r BenchmarkA}] -[{p BenchmarkA}]", ""},
		{"A,B", "pkg: p,A,B,pkg: q,A", "1 +[{p BenchmarkA} {q BenchmarkA}] -[{ BenchmarkA}]", ""},
	} {
		report := mustCompare(t, file(test.before), file(test.after))
		got, warnings := fmt.Sprintf("%d +%v -%v", len(report.Rows), report.Added, report.Removed), strings.Join(report.Warnings, "\n")
		if got != test.want || !strings.Contains(warnings, test.warning) || (warnings == "") != (test.warning == "") {
			t.Errorf("%s against %s: got %s, warnings %q", test.before, test.after, got, warnings)
		}
	}
}

// noises draw the factor by which one run is off.
var noises = map[string]func(*rand.Rand) float64{
	"steady": func(r *rand.Rand) float64 { return math.Exp(0.02 * r.NormFloat64()) },
	"wide":   func(r *rand.Rand) float64 { return math.Exp(0.10 * r.NormFloat64()) },
	"spikes": func(r *rand.Rand) float64 {
		return math.Exp(0.02*r.NormFloat64()) * (1 + float64(r.IntN(20)/19)*r.Float64())
	},
	"two speeds": func(r *rand.Rand) float64 { return math.Exp(0.005*r.NormFloat64()) * (1 + 0.3*float64(r.IntN(2))) },
}

// largeSuite has 400 benchmarks, of which the first takes factor times as long.
func largeSuite(random *rand.Rand, noise func(*rand.Rand) float64, count int, factor float64) *benchfile.File {
	file := &benchfile.File{}
	for i := range 400 {
		times := make([]float64, count)
		for run := range times {
			times[run] = factor * noise(random)
		}
		file.Benchmarks = append(file.Benchmarks, &benchfile.Benchmark{
			Name: fmt.Sprint("N", i), Units: []string{benchfile.Time}, Samples: map[string][]float64{benchfile.Time: times},
		})
		factor = 1
	}
	return file
}

func TestLargeSuites(t *testing.T) {
	const runs = 10
	for name, noise := range noises {
		for _, count := range []int{6, 10} {
			random := rand.New(rand.NewPCG(1, uint64(count)))
			falseAlarms, caught, blocked := 0, 0, 0
			for range runs {
				report, err := Files(&config.Settings{Threshold: 5}, largeSuite(random, noise, count, 1), largeSuite(random, noise, count, 1.25))
				if err != nil {
					t.Fatal(err)
				}
				falseAlarms += report.count(Regressed)
				if slices.ContainsFunc(report.Rows[1:], func(row Row) bool {
					return row.NoVerdict && row.Interval.High < Doubling
				}) {
					blocked++
				}
				if report.Rows[0].Verdict == Regressed {
					falseAlarms, caught = falseAlarms-1, caught+1
				}
			}
			if blocked > 1 {
				t.Errorf("%s, -count %d: chance alone left %d of %d runs without a verdict", name, count, blocked, runs)
			}
			if wanted := map[string]int{"steady": runs, "spikes": runs / 2}[name]; falseAlarms > 0 || caught < wanted {
				t.Errorf("%s, -count %d: %d false alarms, %d of %d caught", name, count, falseAlarms, caught, runs)
			}
		}
	}
}

func TestAClearLossAmongManyRowsDoesNotPass(t *testing.T) {
	before, after := results("Slower", "ns/op", 4.061, 4.063, 4.058, 4.557, 4.062, 4.059), results("Slower", "ns/op", 5.979, 5.007, 5.75, 6.277, 7.282, 5.671)
	for i := range 60 {
		same := results(fmt.Sprint("Same", i), "ns/op", around(100)...)
		before, after = before+same, after+same
	}
	find := func(r *Report) Row {
		return r.Rows[slices.IndexFunc(r.Rows, func(row Row) bool { return row.Benchmark == "BenchmarkSlower" })]
	}
	if row := find(mustCompare(t, before, after)); row.Verdict != Inconclusive || !row.NoVerdict {
		t.Errorf("the loss is %s, and blocks a pass: %v", row.Verdict, row.NoVerdict)
	}
	if row := find(mustCompare(t, after, before)); row.NoVerdict {
		t.Error("the gain blocks a pass")
	}
}
