package gate

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/gotest/work"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
)

func TestMeasuredEvidence(t *testing.T) {
	inLayout := func(applies func(int) bool) func(call) bool { return func(c call) bool { return applies(c.layout) } }
	oncePerRun := func(bytes, allocs float64) formula {
		return when(inHead, func(c call, paid *cost) {
			paid.bytes += bytes / float64(c.iterations)
			paid.allocs += allocs / float64(c.iterations)
		})
	}
	for name, test := range map[string]struct {
		formula formula
		want    string
	}{
		"nothing":               {nil, ""},
		"slower":                {headTakes(1.15), "sec/op regressed"},
		"within the threshold":  {headTakes(1.04), ""},
		"faster":                {headTakes(0.8), "sec/op improved"},
		"one more allocation":   {allocates(100, 101), "allocs/op regressed"},
		"a first allocation":    {allocates(0, 1), "allocs/op regressed"},
		"one allocation less":   {allocates(100, 99), "allocs/op improved"},
		"allocations rounded":   {allocates(4.98, 5.01), ""},
		"a few more bytes":      {takesBytes(4096, 4104), ""},
		"bytes from zero":       {takesBytes(0, 8), "B/op regressed"},
		"stray bytes":           {all(operationTakes(1e-3), allocates(0, 0), takesBytes(6, 9)), ""},
		"bytes now and then":    {all(operationTakes(1e-3), allocates(0.1, 0.2), takesBytes(600, 900)), "B/op regressed"},
		"one more state":        {reports("states/op", 5000, 5001), "states/op regressed"},
		"less throughput":       {reports(benchfile.Throughput, 100, 80), "B/s regressed"},
		"throughput with time":  {all(headTakes(1.052), func(_ call, paid *cost) { paid.processed = 8 }), "sec/op regressed, B/s regressed"},
		"no known direction":    {reports("ratio", 1, 2), "ratio inconclusive"},
		"a unit only in head":   {func(c call, paid *cost) { paid.metrics[c.side.String()+"/op"] = 1 }, ""},
		"a hidden time":         {all(reports(benchfile.Time, 0, 0), allocates(1, 2)), "allocs/op regressed"},
		"an unlucky address":    {when(inLayout(func(l int) bool { return l == 0 }), headTakes(1.3)), ""},
		"one lucky address":     {when(inLayout(func(l int) bool { return l != 5 }), headTakes(2)), ""},
		"slower at any address": {func(c call, paid *cost) { headTakes(1.15+float64((c.layout+1)%2))(c, paid) }, "sec/op regressed"},
		"slower, and the base is unlucky too": {func(c call, paid *cost) {
			paid.seconds *= [2][3]float64{{1, 2, 1}, {1.15, 1.15, 2.3}}[c.side][c.layout%3]
		}, "sec/op regressed"},
		"a lucky address in the base": {when(func(c call) bool { return c.side == base && c.layout <= 1 }, operationTakes(0.8e-6)), ""},
		"allocations in setup":        {oncePerRun(0, 500_000), ""},
		"bytes in setup":              {oncePerRun(5e7, 0), ""},
		"a lazy buffer":               {all(operationTakes(0.1), takesBytes(0, 0), allocates(0, 0), oncePerRun(16, 1)), ""},
		"setup under the timer":       {all(headTakes(1.15), func(_ call, paid *cost) { paid.seconds += 0.02 }), "sec/op regressed"},
		"more setup under the timer":  {when(inHead, func(_ call, paid *cost) { paid.seconds += 0.005 }), ""},
		"b.N shared among workers": {func(c call, paid *cost) {
			paid.seconds = 0.06 + float64(c.iterations/100_000*100_000)*[2]float64{1e-7, 1e-6}[c.side]
		}, "sec/op regressed"},
		"a stopped timer":        {all(headTakes(4), func(c call, paid *cost) { paid.untimed = 1e-3 * float64(c.iterations) }), "sec/op regressed"},
		"seconds an operation":   {all(operationTakes(3), headTakes(2)), "sec/op regressed"},
		"setup before the timer": {all(headTakes(2), func(_ call, paid *cost) { paid.untimed = 0.5 }), "sec/op regressed"},
	} {
		f := &fake{formula: test.formula}
		if got := findings(f.judge(t)); got != test.want || f.elapsed > usualLargestBudget*6/5 {
			t.Errorf("%s: got %q after %v, want %q", name, got, f.elapsed, test.want)
		}
	}
}

func TestRareSlowPathsAreFound(t *testing.T) {
	// A sample has about 40,000 operations. Each path adds half to the time.
	for _, period := range []int{5_000, 20_000, 110_000, 150_000} {
		operations := 0
		f := &fake{noise: 0.05, formula: when(inHead, func(c call, paid *cost) {
			paid.seconds += 0.5e-6 * float64(period*((operations+c.iterations)/period-operations/period))
			operations += c.iterations
		})}
		if report := f.judge(t); findings(report) != "sec/op regressed" {
			t.Errorf("once in %d operations, after %v:\n%s", period, f.elapsed, report.CSV())
		}
	}
}

func TestUnstableAllocationsAreNotExact(t *testing.T) {
	calls := 0
	report := (&fake{formula: func(c call, paid *cost) {
		calls++
		paid.allocs += float64(int(c.side) + calls%3)
	}}).judge(t)
	if got := findings(report); got != "" || !strings.Contains(report.FullText(), "not stable") {
		t.Errorf("got %q in\n%s", got, report.FullText())
	}
}

func TestABenchmarkThatIgnoresNIsNotJudged(t *testing.T) {
	for _, seconds := range []float64{1e-7, 2e-3, 0.2} {
		report := (&fake{formula: func(_ call, paid *cost) { paid.seconds = seconds }}).judge(t)
		if len(report.Rows) > 0 || len(report.NotJudged) != 1 || !strings.Contains(report.NotJudged[0].Reason, "b.N") {
			t.Errorf("%v s: got\n%s", seconds, report.FullText())
		}
	}
}

func TestAChangedBenchmarkIsNotHeldAgainstTheCode(t *testing.T) {
	report := (&fake{formula: headTakes(2), prepare: func(f *found) { f.ownChanges = []string{"testdata/in.txt"} }}).judge(t)
	if got := findings(report); got != "sec/op inconclusive" || !strings.Contains(report.Text(), "testdata/in.txt") {
		t.Errorf("got\n%s", report.Text())
	}
}

func TestTheSameCodeIsNotRun(t *testing.T) {
	f := &fake{benchmarks: 2, formula: headTakes(2), prepare: func(f *found) { f.sameCode = true }}
	if report := f.judge(t); report.Summary() != "6 unchanged" || !report.Rows[0].SameCode || len(f.calls) > 0 {
		t.Errorf("%d calls for\n%s", len(f.calls), report.FullText())
	}
}

func TestSettingsGiveThresholdsAndDirections(t *testing.T) {
	settings, err := config.Parse("[[benchmark]]\nmatch = '^0$'\nthreshold = 20\n[[unit]]\nmatch = 'ratio'\nbetter = 'higher'\n")
	if err != nil {
		t.Fatal(err)
	}
	report := (&fake{benchmarks: 2, options: Options{Settings: settings}, formula: all(headTakes(1.15), reports("ratio", 1, 2))}).judge(t)
	if got := findings(report); got != "ratio improved, sec/op regressed, ratio improved" {
		t.Errorf("got %q", got)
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
		"an unstable count":       {functions{"f": cycled}, nil, 1, "", "differ from run to run"},
		"a stopped timer":         {functions{"f": steady(0, 1030), "StopTimer": steady(0, 1)}, nil, 1, "", "stop the timer"},
	} {
		f := &fake{shares: test.shares, formula: headTakes(test.time)}
		for _, s := range sides {
			f.work[s] = functions{"f": steady(0, 1000), "g": steady(0, 10)}
		}
		for name, function := range test.head {
			f.work[head][name] = function
		}
		report := f.judge(t)
		text := report.CSV() + strings.Join(report.Warnings, "\n")
		if got := findings(report); got != test.want || !strings.Contains(text, test.message) {
			t.Errorf("%s: got %q, want %q and %q in\n%s", name, got, test.want, test.message, text)
		}
	}
}

func TestErrorRatesUnderNoise(t *testing.T) {
	const runs = 20
	for _, test := range []struct{ noise, luck, slowdown float64 }{{0.02, 0.01, 1.10}, {0.08, 0.02, 1.15}, {0.3, 0.05, 2}} {
		falseAlarms, caught := 0, 0
		for seed := range uint64(runs) {
			f := &fake{benchmarks: 5, seed: seed, noise: test.noise, luck: test.luck, formula: when(named("Benchmark0"), headTakes(test.slowdown))}
			report := f.judge(t)
			if falseAlarms += report.Count(compare.Regressed); report.Rows[0].Verdict == compare.Regressed {
				falseAlarms, caught = falseAlarms-1, caught+1
			}
		}
		if falseAlarms > 0 || caught < runs*9/10 || test.slowdown == 2 && caught < runs {
			t.Errorf("%v: %d false alarms, and %d slowdowns of %d caught", test, falseAlarms, caught, runs)
		}
	}
}

func TestAnIntervalPastTheThresholdNeverPasses(t *testing.T) {
	past := 0
	for seed := range uint64(40) {
		f := &fake{benchmarks: 3, seed: seed, noise: 0.05, setup: 200 * time.Millisecond, formula: headTakes(1.3)}
		f.options.Budget = time.Duration(seed+1) * 100 * time.Millisecond
		for _, row := range f.judge(t).Rows {
			if row.Interval.IsPast(5) {
				if past++; row.Verdict != compare.Regressed {
					t.Errorf("within %v: %s", f.options.Budget, fmt.Sprint(row.Verdict, row.Interval))
				}
			}
		}
	}
	if past == 0 {
		t.Error("no interval was past the threshold")
	}
}
