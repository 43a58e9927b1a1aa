package gate

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate/work"
)

func tryExamine(t *testing.T, f *fake, benchmarks int, budget time.Duration) (*compare.Report, error) {
	var ids []compare.ID
	for i := range benchmarks {
		ids = append(ids, compare.ID{Benchmark: fmt.Sprint("Benchmark", i)})
	}
	report := compare.NewReport("base", "head", 5)
	options := Options{Threshold: 5, Benchtime: time.Millisecond, Budget: budget}
	_, err := examine(t.Context(), f, ids, options, report)
	return report, err
}

func examined(t *testing.T, f *fake, benchmarks int) *compare.Report {
	t.Helper()
	report, err := tryExamine(t, f, benchmarks, 0)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// findings lists the rows that are not unchanged.
func findings(report *compare.Report) string {
	var found []string
	for _, row := range report.Rows {
		if row.Verdict != compare.Unchanged {
			found = append(found, row.Unit+" "+string(row.Verdict))
		}
	}
	return strings.Join(found, ", ")
}

func TestMeasuredEvidence(t *testing.T) {
	for name, test := range map[string]struct {
		measure func(call, map[string]float64)
		want    string
	}{
		"nothing":              {nil, ""},
		"slower":               {headTakes(1.15), "sec/op regressed"},
		"within the threshold": {headTakes(1.04), ""},
		"faster":               {headTakes(0.8), "sec/op improved"},
		"one more allocation":  {reports(benchfile.Allocs, 100, 101), "allocs/op regressed"},
		"a first allocation":   {reports(benchfile.Allocs, 0, 1), "allocs/op regressed"},
		"one allocation less":  {reports(benchfile.Allocs, 100, 99), "allocs/op improved"},
		"a few more bytes":     {reports(benchfile.Bytes, 4096, 4104), ""},
		"bytes from zero":      {reports(benchfile.Bytes, 0, 8), "B/op regressed"},
		"one more state":       {reports("states/op", 5000, 5001), "states/op regressed"},
		"less throughput":      {reports(benchfile.Throughput, 100, 80), "B/s regressed"},
		"no known direction":   {reports("ratio", 1, 2), "ratio inconclusive"},
		"a unit only in head":  {func(c call, v map[string]float64) { v[c.side.String()+"/op"] = 1 }, ""},
		"an unlucky address":   {when(func(c call) bool { return c.layout == 0 }, headTakes(1.3)), ""},
		"one lucky address":    {when(func(c call) bool { return c.layout != 5 }, headTakes(2)), ""},
		"slower at any address": {func(c call, values map[string]float64) {
			headTakes(1.15+float64((c.layout+1)%2))(c, values)
		}, "sec/op regressed"},
		"allocations in setup": {inSetup(benchfile.Allocs, 50_000), ""},
		"bytes in setup":       {inSetup(benchfile.Bytes, 5e6), ""},
		"setup under the timer": {func(c call, values map[string]float64) {
			headTakes(1.15)(c, values)
			values[benchfile.Time] += 0.005 / float64(c.iterations)
		}, "sec/op regressed"},
	} {
		if got := findings(examined(t, &fake{measure: test.measure}, 1)); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func when(applies func(call) bool, measure func(call, map[string]float64)) func(call, map[string]float64) {
	return func(c call, values map[string]float64) {
		if applies(c) {
			measure(c, values)
		}
	}
}

// inSetup gives the head a cost that is paid once, however many iterations follow.
func inSetup(unit string, cost float64) func(call, map[string]float64) {
	return func(c call, values map[string]float64) {
		if c.side == head {
			values[unit] += cost / float64(c.iterations)
		}
	}
}

func TestUnstableAllocationsAreNotExact(t *testing.T) {
	calls := 0
	report := examined(t, &fake{measure: func(c call, values map[string]float64) {
		calls++
		values[benchfile.Allocs] += float64(int(c.side) + calls%3)
	}}, 1)
	if got := findings(report); got != "" || !strings.Contains(report.Text(), "not stable") {
		t.Errorf("got %q in\n%s", got, report.Text())
	}
}

func TestCountedEvidence(t *testing.T) {
	type functions = map[string]fakeFunction
	cycled := fakeFunction{0, func(n int) int { return 1100*n + 50*(n%7) }}
	for name, test := range map[string]struct {
		head          functions // the base runs f 1,000 times and g 10 times
		shares        work.Shares
		time          float64
		want, message string
	}{
		"3% more of old code":     {functions{"f": steady(0, 1030)}, nil, 1.03, "blocks/op regressed", "f (source unchanged)"},
		"2% more":                 {functions{"f": steady(0, 1020)}, nil, 1.02, "", ""},
		"more, yet faster":        {functions{"f": steady(0, 1030)}, nil, 0.8, "sec/op improved", "shows a gain"},
		"edited and as fast":      {functions{"f": steady(1, 2000)}, nil, 1, "", "f (edited): 1,000 → 2,000"},
		"edited and slower":       {functions{"f": steady(1, 2000)}, nil, 2, "sec/op regressed, blocks/op regressed", "f (edited)"},
		"an extracted helper":     {functions{"f": steady(1, 1000), "h": steady(0, 1000)}, nil, 1, "", "h (edited)"},
		"a small share":           {functions{"g": steady(0, 20)}, nil, 1, "", "g (source unchanged)"},
		"little of the time":      {functions{"f": steady(0, 1030)}, work.Shares{"f": 0.01}, 1, "", ""},
		"few but costly runs":     {functions{"g": steady(0, 11)}, work.Shares{"g": 0.4}, 1.04, "blocks/op regressed", ""},
		"work that moved":         {functions{"f": steady(0, 800), "g": steady(0, 210)}, work.Shares{"g": 0.2}, 1.04, "", ""},
		"twice the runs, as fast": {functions{"f": steady(0, 2000)}, nil, 1, "", "timing rules out"},
		"an unstable count":       {functions{"f": cycled}, nil, 1, "", "not stable in f"},
		"a stopped timer":         {functions{"f": steady(0, 1030), "testing.B.StopTimer": steady(0, 1)}, nil, 1, "", "stop the timer"},
	} {
		f := &fake{shares: test.shares, measure: headTakes(test.time)}
		for _, s := range sides {
			f.work[s] = functions{"f": steady(0, 1000), "g": steady(0, 10)}
		}
		for name, function := range test.head {
			f.work[head][name] = function
		}
		report := examined(t, f, 1)
		text := report.Text() + strings.Join(report.Warnings, "\n")
		if got := findings(report); got != test.want || !strings.Contains(text, test.message) {
			t.Errorf("%s: got %q, want %q and %q in\n%s", name, got, test.want, test.message, text)
		}
	}
}

func TestErrorRatesUnderNoise(t *testing.T) {
	const runs = 40
	for _, noise := range []float64{0.02, 0.08} {
		falseAlarms, caught := 0, 0
		for seed := range uint64(runs) {
			oneIsSlower := when(func(c call) bool { return c.name == "Benchmark0" }, headTakes(1.15))
			report := examined(t, &fake{random: rand.New(rand.NewPCG(seed, 1)), noise: noise, measure: oneIsSlower}, 5)
			falseAlarms += report.Count(compare.Regressed)
			if report.Rows[0].Verdict == compare.Regressed {
				falseAlarms, caught = falseAlarms-1, caught+1
			}
		}
		if falseAlarms > 0 || caught < runs*9/10 {
			t.Errorf("noise %v: %d false alarms, and %d slowdowns of %d caught", noise, falseAlarms, caught, runs)
		}
	}
}

func TestASlowdownThatNoiseHidInScreeningGetsTheReserve(t *testing.T) {
	for factor, want := range map[float64]string{1.15: "sec/op regressed", 1: ""} {
		f, screened := &fake{}, 0
		f.measure = func(c call, values map[string]float64) {
			if f.elapsed > 1200*time.Millisecond {
				headTakes(factor)(c, values)
			} else if c.side == head && c.repeats == mostRepeats {
				screened++
				headTakes([]float64{1.6, 0.6}[screened%2])(c, values)
			}
		}
		if report, err := tryExamine(t, f, 1, 2*time.Second); err != nil || findings(report) != want {
			t.Errorf("%v times as slow: got %q, %v", factor, findings(report), err)
		}
	}
}

func TestHopelessNoiseEndsWithinTheBudget(t *testing.T) {
	const budget = 10 * time.Second
	f := &fake{random: rand.New(rand.NewPCG(1, 1)), noise: 0.8}
	report, err := tryExamine(t, f, 5, budget)
	if err != nil || report.Count(compare.Inconclusive) != 5 || f.elapsed > budget*13/10 {
		t.Errorf("after %v: %v, %s", f.elapsed, err, report.Summary())
	}
}

func TestAPlainSlowdownIsFoundWhenCalibrationEatsTheBudget(t *testing.T) {
	f := &fake{random: rand.New(rand.NewPCG(1, 1)), noise: 0.1}
	f.measure = when(func(c call) bool { return c.name == "Benchmark70" }, headTakes(1.9))
	report, err := tryExamine(t, f, 100, 8*time.Second)
	if err != nil || report.Count(compare.Regressed) != 1 || report.Rows[3*70].Verdict != compare.Regressed {
		t.Errorf("%v, %s", err, report.Summary())
	}
}

func TestPairsAlternateAndStopWhenClear(t *testing.T) {
	f := &fake{}
	examined(t, f, 1)
	var order []side
	for _, c := range f.calls {
		if c.repeats == mostRepeats {
			order = append(order, c.side)
		}
	}
	if got, want := fmt.Sprint(order), "["+strings.Repeat("base head head base ", 3); got != strings.TrimSpace(want)+"]" {
		t.Errorf("got %s", got)
	}
}

func TestFailureDuringTiming(t *testing.T) {
	failsIn := func(s side) *fake {
		return &fake{fail: func(c call) error {
			if c.side == s && c.name == "Benchmark1" && c.repeats == mostRepeats {
				return errors.New("failed")
			}
			return nil
		}}
	}
	report := examined(t, failsIn(base), 2)
	if got := fmt.Sprint(len(report.Rows), report.Warnings); got != "3 [Benchmark1 failed in the base, so it is not compared]" {
		t.Errorf("got %s", got)
	}
	if _, err := tryExamine(t, failsIn(head), 2, 0); !strings.Contains(fmt.Sprint(err), "working tree, Benchmark1 failed") {
		t.Errorf("got %v", err)
	}
}

func TestAcceptWaivesOnlyTheNamedBenchmarks(t *testing.T) {
	report := examined(t, &fake{measure: headTakes(2)}, 3)
	waive(report, []*regexp.Regexp{regexp.MustCompile("^1$"), regexp.MustCompile("Other")})
	if got := fmt.Sprint(report.Summary(), report.Warnings); got != "2 regressed, 6 unchanged, 1 accepted[--accept Other waived nothing]" {
		t.Errorf("got %s", got)
	}
}
