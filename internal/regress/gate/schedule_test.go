package gate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/solvebench/internal/regress/compare"
)

func TestHopelessNoiseEndsWithinTheBudget(t *testing.T) {
	const runs, budget = 30, 10 * time.Second
	falseAlarms, overruns := 0, 0
	for seed := range uint64(runs) {
		f := &fake{benchmarks: 10, seed: seed, noise: 0.5, options: Options{Budget: budget}}
		report := f.judge(t)
		falseAlarms += min(1, report.Count(compare.Regressed))
		if f.elapsed > budget*21/20 {
			overruns++
		}
		if report.Count(compare.Inconclusive) < 3 || f.elapsed > budget*5/4 {
			t.Errorf("after %v: %s", f.elapsed, report.Summary())
		}
	}
	if falseAlarms > 1 || overruns > runs/4 {
		t.Errorf("%d false alarms and %d overruns in %d runs", falseAlarms, overruns, runs)
	}
}

func TestALargeSuiteIsDecided(t *testing.T) {
	for _, budget := range []time.Duration{0, 8 * time.Second} {
		f := &fake{benchmarks: 100, noise: 0.03, options: Options{Budget: budget}, formula: when(named("Benchmark97"), headTakes(1.9))}
		report := f.judge(t)
		if report.Count(compare.Regressed) != 1 || report.Rows[3*97].Verdict != compare.Regressed ||
			budget == 0 && report.Count(compare.Inconclusive) > 10 || f.elapsed > cmp.Or(budget, usualLargestBudget)*21/20 {
			t.Errorf("after %v of %v: %s", f.elapsed, budget, report.Summary())
		}
	}
}

func TestASmallSuiteGoesOnWhileVerdictsAreOpen(t *testing.T) {
	const runs, benchmarks = 10, 8
	undecided := 0
	for seed := range uint64(runs) {
		f := &fake{benchmarks: benchmarks, seed: seed, noise: 0.06, formula: func(_ call, paid *cost) { paid.untimed = 3 * paid.seconds }}
		report := f.judge(t)
		undecided += report.Count(compare.Inconclusive)
		if report.Count(compare.Regressed) > 0 || f.elapsed > benchmarks*budgetWhileUnclear*21/20 {
			t.Errorf("after %v: %s", f.elapsed, report.Summary())
		}
	}
	if undecided > runs*benchmarks/10 {
		t.Errorf("%d of %d times are undecided", undecided, runs*benchmarks)
	}
}

func TestASlowBenchmarkStarvesNobody(t *testing.T) {
	f := &fake{benchmarks: 6, noise: 0.02, options: Options{Budget: 20 * time.Second}}
	f.formula = all(when(named("Benchmark0"), operationTakes(4)), when(named("Benchmark5"), headTakes(1.2)))
	report := f.judge(t)
	if got := findings(report); got != "sec/op inconclusive, sec/op regressed" || !strings.Contains(report.Rows[0].Note, "too slow") ||
		f.elapsed > f.options.Budget {
		t.Errorf("after %v:\n%s", f.elapsed, report.Text())
	}
}

func TestSetupIsPaidOnceARound(t *testing.T) {
	f := &fake{benchmarks: 10, noise: 0.01, setup: 500 * time.Millisecond, formula: headTakes(2)}
	if report := f.judge(t); report.Count(compare.Regressed) != 10 || f.processes > 40 {
		t.Errorf("%d processes for %s", f.processes, report.Summary())
	}
}

func TestExactEvidenceNeedsNoBudget(t *testing.T) {
	f := &fake{options: Options{Budget: 1}, formula: allocates(1, 2)}
	if got := findings(f.judge(t)); !strings.Contains(got, "allocs/op regressed") || f.elapsed > exactAllowance {
		t.Errorf("got %q after %v", got, f.elapsed)
	}
}

func TestABusyMachineDoesNotLoseTheCounts(t *testing.T) {
	f := &fake{countTakes: 1500 * time.Millisecond, formula: headTakes(1.03)}
	f.work = [2]map[string]fakeFunction{{"f": steady(0, 1000)}, {"f": steady(0, 1030)}}
	if got := findings(f.judge(t)); got != "blocks/op regressed" {
		t.Errorf("got %q", got)
	}
}

// The noise is enough to leave the times undecided, and too little to pass for a doubling.
func TestAConfirmedLossShortensTheRun(t *testing.T) {
	f := &fake{benchmarks: 8, noise: 0.25, formula: all(operationTakes(0.1), when(named("Benchmark0"), allocates(1, 2)))}
	if got := findings(f.judge(t)); !strings.Contains(got, "allocs/op regressed") || f.elapsed > 40*time.Second {
		t.Errorf("got %q after %v", got, f.elapsed)
	}
}

func TestASlowDoublingOutlastsAConfirmedLoss(t *testing.T) {
	f := &fake{benchmarks: 2, noise: 0.02, formula: all(when(named("Benchmark0"), operationTakes(2)), headTakes(2))}
	if got := findings(f.judge(t)); got != "sec/op regressed, sec/op regressed" {
		t.Errorf("got %q after %v", got, f.elapsed)
	}
}

func TestPairsAlternateAndStopWhenClear(t *testing.T) {
	f := &fake{}
	f.judge(t)
	var order []side
	longest := slices.MaxFunc(f.calls, func(a, b call) int { return a.iterations - b.iterations })
	for _, c := range f.calls {
		if c.iterations == longest.iterations {
			order = append(order, c.side)
		}
	}
	const calibration, first, second = "base head ", "base head head base ", "head base base head "
	if got, want := fmt.Sprint(order), "["+strings.TrimSpace(calibration+first+first+second+second)+"]"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestPrecisionKeepsSampling(t *testing.T) {
	row := (&fake{noise: 0.02, options: Options{Precision: 1}}).judge(t).Rows[0]
	if row.Interval.High-row.Interval.Low > 2.05 || row.NewSamples <= 8 {
		t.Errorf("got %v from %d samples", row.Interval, row.NewSamples)
	}
}

func TestFailureDuringTiming(t *testing.T) {
	failsIn := func(s side) *fake {
		return &fake{benchmarks: 2, formula: func(c call, paid *cost) {
			if c.side == s && c.name == "Benchmark1" && c.iterations > 1 {
				paid.err = errors.New("failed")
			}
		}}
	}
	report := failsIn(base).judge(t)
	if got := fmt.Sprint(len(report.Rows), report.Warnings); got != "3 [Benchmark1 failed in the base, so it is not compared]" {
		t.Errorf("got %s", got)
	}
	if _, err := failsIn(head).try(t); !strings.Contains(fmt.Sprint(err), "working tree, Benchmark1 failed") {
		t.Errorf("got %v", err)
	}
}

func TestSidesThatCannotLiveTogetherRunAlone(t *testing.T) {
	f := &fake{}
	f.formula = all(headTakes(2), func(_ call, paid *cost) {
		if f.alive[base] && f.alive[head] {
			paid.err = errors.New("address already in use")
		}
	})
	if got := findings(f.judge(t)); got != "sec/op regressed" {
		t.Errorf("got %q", got)
	}
}

func TestShardsShareOutEveryBenchmarkOnce(t *testing.T) {
	var ids []compare.ID
	for i := range 7 {
		ids = append(ids, compare.ID{Package: fmt.Sprint(i % 2), Benchmark: fmt.Sprint("Benchmark", i)})
	}
	taken := map[compare.ID]int{}
	for i, want := range []int{3, 2, 2} {
		var shard Shard
		if err := shard.Set(fmt.Sprint(i+1, "/3")); err != nil {
			t.Fatal(err)
		}
		slices.Reverse(ids) // as when b.Run follows the order of a map
		mine := slices.DeleteFunc(slices.Clone(ids), func(id compare.ID) bool { return !shard.of(ids)(id) })
		for _, id := range mine {
			taken[id]++
		}
		if len(mine) != want {
			t.Errorf("shard %s has %v", &shard, mine)
		}
	}
	if len(taken) != len(ids) {
		t.Errorf("got %v", taken)
	}
	for _, text := range []string{"0/2", "3/2", "2", "a/b", "1/0", ""} {
		if new(Shard).Set(text) == nil {
			t.Errorf("%q was taken for a shard", text)
		}
	}
}

// Nearly every benchmark is a suspect here, and in some layout a few noisy samples miss the loss.
func TestASmallLossInManyBenchmarksIsDecided(t *testing.T) {
	for seed := range uint64(3) {
		f := &fake{benchmarks: 15, seed: seed, noise: 0.025, luck: 0.005, formula: all(headTakes(1.085), allocates(100, 110))}
		got := findings(f.judge(t))
		if slower := strings.Count(got, "sec/op regressed"); slower < 14 {
			t.Errorf("seed %d: %d times regressed after %v: %s", seed, slower, f.elapsed, got)
		}
	}
}

func TestBuildsComeOutOfTheLargestBudget(t *testing.T) {
	for builds, want := range map[time.Duration]time.Duration{0: 110, 25 * time.Second: 85, 5 * time.Minute: 70} {
		f := &fake{benchmarks: 40, buildsTake: builds, formula: operationTakes(0.5)}
		if f.judge(t); f.elapsed < want*time.Second*4/5 || f.elapsed > want*time.Second*21/20 {
			t.Errorf("after builds of %v it ran for %v, want about %d s", builds, f.elapsed, want)
		}
	}
}

func TestCountsThatOnlyExplainWaitForALoss(t *testing.T) {
	f := &fake{benchmarks: 30, countTakes: 100 * time.Millisecond, formula: when(named("Benchmark29"), headTakes(2))}
	f.work = [2]map[string]fakeFunction{{"edited": steady(0, 1000), "kept": steady(0, 10)}, {"edited": steady(1, 2000), "kept": steady(0, 10)}}
	report := f.judge(t)
	counted := strings.Count(report.CSV(), workUnit)
	if got := findings(report); got != "sec/op regressed, blocks/op regressed" || counted > 5 || len(report.Warnings) > 0 {
		t.Errorf("got %q, with %d benchmarks counted in full and the warnings %q", got, counted, report.Warnings)
	}
}
