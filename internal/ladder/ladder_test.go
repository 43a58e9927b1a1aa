package ladder

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// model gives the nanoseconds of a version at a size, or 0 where it was not timed.
type model struct {
	name string
	time func(n float64) float64
}

// scan is the faster below n = 40, and drops out past 1,024.
var dedup = []model{
	{"scan", func(n float64) float64 {
		if n > 1024 {
			return 0
		}
		return n * n
	}},
	{"seen", func(n float64) float64 { return 40 * n }},
}

// timed writes rounds of samples with seeded noise of up to the given share.
func timed(models []model, rounds int, noise float64) string {
	var text strings.Builder
	random := rand.New(rand.NewPCG(1, 2))
	for n := 4; n <= 4096; n *= 4 {
		for range rounds {
			for i, m := range models {
				if time := m.time(float64(n)) * (1 + noise*(2*random.Float64()-1)); time > 0 {
					fmt.Fprintf(&text, "BenchmarkDedup/impl=%s/n=%d 1 %.2f ns/op %d B/op %d allocs/op\n", m.name, n, time, i*8*n, i)
				}
			}
		}
	}
	return text.String()
}

func analyse(t *testing.T, run Run, text string) *Report {
	t.Helper()
	run.Results = parseText(t, text)
	report, err := Analyse(run)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func expectAll(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func TestSummarySaysWhoWinsFromWhichSize(t *testing.T) {
	report := analyse(t, Run{}, timed(dedup, 6, 0.0001))
	want := []Crossover{{Faster: "seen", Slower: "scan", Below: 16, Above: 64, Estimate: 40, Confirmed: true}}
	if got := report.Ladders[0].Series[0].Crossovers; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	expectAll(t, report.Text(nil, nil),
		"n = 4 to 16 scan 10.0× down to 2.50× as fast as seen",
		"n = 64 to 1,024 seen 1.60× to 25.6× as fast as scan",
		"n = 4,096 seen the only one timed",
		"seen overtakes scan at about n = 40, between 16 and 64.",
		"n² 1,024 1.05 ms nothing", "n 4,096 164 µs 32 KiB in 1 allocation")
	expectAll(t, report.Markdown([]string{"They agree."}, nil), "They agree.", "| n = 4 to 16 | scan |")
}

func TestEqualVersionsHaveNoWinner(t *testing.T) {
	twins := []model{{"a", dedup[1].time}, {"b", dedup[1].time}}
	for noise, want := range map[float64]Standing{0.002: Level, 0.5: Undecided} {
		series := analyse(t, Run{}, timed(twins, 10, noise)).Ladders[0].Series[0]
		if len(series.Leads) != 1 || series.Leads[0].Standing != want || len(series.Leads[0].Versions) != 2 || series.Crossovers != nil {
			t.Errorf("with noise %v: %+v, %+v", noise, series.Leads, series.Crossovers)
		}
	}
}

func TestOneSampleConfirmsNothing(t *testing.T) {
	expectAll(t, analyse(t, Run{}, timed(dedup, 1, 0)).Text(nil, nil),
		"as fast as seen, unconfirmed", "seen seems to overtake scan", "A verdict needs at least")
}

// The expected figures are those that benchstat prints for these samples.
func TestComparisonIsBenchstats(t *testing.T) {
	var text strings.Builder
	for i := range 6 {
		fmt.Fprintf(&text, "BenchmarkX/impl=a 1 %d ns/op\nBenchmarkX/impl=b 1 %d ns/op\nBenchmarkX/impl=c 1 %d ns/op\n", 1000+10*i, 500+20*i, 1005+10*i)
	}
	expectAll(t, analyse(t, Run{}, text.String()).Text(nil, nil), "1025.0n ±2% 550.0n ±9% -46.34% (p=0.002 n=6) 1030.0n ±2% ~ (p=0.699 n=6)")
}

func TestALongLadderIsComparedStepByStep(t *testing.T) {
	models := append(dedup[:2:2], model{"sorted", func(n float64) float64 { return 20 * n }}, model{"bits", func(n float64) float64 { return 50 * n }})
	report := analyse(t, Run{}, timed(models, 6, 0.001))
	expectAll(t, report.Text(nil, nil), "n=4096 - 164 µs 81.9 µs 205 µs",
		"scan → seen 25.6× faster n=1024", "seen → sorted 2.00× faster n=4096", "sorted → bits 0.40× slower n=4096")
	brief, full := strings.Count(report.Text(nil, nil), "(p="), strings.Count(report.Benchstat(), "(p=")
	if brief != 3*inputsShown || full != 3*(5+6+6) {
		t.Errorf("%d comparisons in brief, and %d in full", brief, full)
	}
}

const hostile = `</code><script>alert("x")</script>`

func samplePage(t *testing.T) []byte {
	t.Helper()
	page, err := analyse(t, Run{
		Title: "scan, seen and " + hostile, Checked: []string{"They agree on 12 inputs."},
		Sources: []Source{{Version: "scan", Place: "dedup.go:3", Text: "func scan() { // " + hostile + strings.Repeat(" long", 40) + "\n}"}},
	}, timed(dedup, 6, 0.001)+"BenchmarkDedup/impl=scan/empty 1 2 ns/op\nBenchmarkDedup/impl=seen/empty 1 9 ns/op\n").Page()
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func TestThePageKeepsUsersTextAsText(t *testing.T) {
	page := string(samplePage(t))
	if strings.Contains(page, hostile) || !strings.Contains(page, "&lt;script&gt;alert") {
		t.Error("the hostile text is not escaped")
	}
}

func TestOnlyAPageOfOursIsReplaced(t *testing.T) {
	dir := t.TempDir()
	untimed, err := AnalyseSamples(Run{Title: "x", Failures: []string{"they differ"}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if err := untimed.SavePage(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	if err := CheckOutputs(dir, nil); err != nil {
		t.Error(err)
	}
	os.WriteFile(filepath.Join(dir, PageFile), []byte("<title>My site</title>"), 0o666)
	if err := CheckOutputs(dir, nil); err == nil {
		t.Error("a user's page would be replaced")
	}
}

func TestAGamesExtraBenchmarksGetOnlyAMention(t *testing.T) {
	text := analyse(t, Run{}, "BenchmarkSolve/game=g/input=x/impl=a 1 9 ns/op\nBenchmarkSolve/game=g/input=x/impl=b 1 3 ns/op\n"+
		"BenchmarkTable/game=g/input=y/impl=a 1 8 ns/op\nBenchmarkTable/game=g/input=y/impl=all 1 2 ns/op\n").Text(nil, nil)
	if expectAll(t, text, "g: which is fastest", "Also timed: a on y 8.00 ns, all on y 2.00 ns."); strings.Contains(text, "g Table") {
		t.Errorf("the extra benchmark has tables:\n%s", text)
	}
}

func TestVerdictsOnTwoVersions(t *testing.T) {
	slow, quick := []float64{11051, 9672, 8232, 8669, 8356, 9907}, []float64{1800, 3872, 2303, 2315, 3494, 2140}
	for name, c := range map[string]struct {
		first, second []float64
		want          outcome
		speedup       string
	}{
		"samples as go test printed them": {slow, quick, faster, "3.97"},
		"the same samples, sorted":        {slices.Sorted(slices.Values(slow)), slices.Sorted(slices.Values(quick)), faster, "3.97"},
		"a gain under a drift":            {[]float64{100, 200, 300, 400, 500, 600}, []float64{80, 161, 240, 319, 400, 481}, faster, "1.25"},
		"no difference under a drift":     {[]float64{100, 200, 300, 400, 500, 600}, []float64{100, 201, 299, 400, 502, 599}, same, "1.00"},
		"a gain that is not ruled out":    {[]float64{100, 108, 100, 110, 101, 109}, []float64{100, 100, 100, 100, 100, 100.5}, undecided, "1.04"},
	} {
		if got := compareTimes(c.first, c.second); got.outcome != c.want || fmt.Sprintf("%.2f", got.speedup) != c.speedup {
			t.Errorf("%s: got %+v, want %s and %s", name, got, c.want, c.speedup)
		}
	}
}
