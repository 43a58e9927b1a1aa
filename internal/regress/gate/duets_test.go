package gate

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate/paired"
)

// sharedHost makes each run meet a slow speed for a random part of its time. That part is the same
// for both runs of a duet.
func sharedHost(seed uint64) formula {
	random := rand.New(rand.NewPCG(seed, 2))
	return func(c call, paid *cost) {
		slowPart := random.Float64()
		if c.duet > 0 {
			slowPart = rand.New(rand.NewPCG(seed, uint64(c.duet))).Float64()
		}
		paid.seconds *= 1 + 0.7*slowPart
	}
}

func inDuet(c call) bool { return c.duet > 0 }

func TestDuetsSeeThroughASharedHost(t *testing.T) {
	for seed := range uint64(3) {
		f := &fake{benchmarks: 50, seed: seed, noise: 0.01, formula: all(when(named("Benchmark7"), headTakes(1.1)), sharedHost(seed))}
		report := f.judge(t)
		if report.Count(compare.Regressed) != 1 || report.Rows[3*7].Verdict != compare.Regressed || report.Count(compare.Inconclusive) > 5 {
			t.Errorf("after %v:\n%s", f.elapsed, report.Text())
		}
	}
}

// In each case the head takes a fifth longer, and the same processor time.
func TestDuetsDoNotHideWhatTheyCannotSee(t *testing.T) {
	for name, loss := range map[string]formula{
		"a new wait":       when(inHead, func(_ call, paid *cost) { paid.asleep = 1 - 1/1.2 }),
		"a longer wait":    func(c call, paid *cost) { paid.asleep = 1 - 0.5/[2]float64{1, 1.2}[c.side] },
		"less parallelism": func(c call, paid *cost) { paid.workers = 2 / [2]float64{1, 1.2}[c.side] },
	} {
		f := &fake{formula: all(headTakes(1.2), loss, sharedHost(1))}
		if got := findings(f.judge(t)); got != "sec/op regressed" || slices.ContainsFunc(f.calls, inDuet) {
			t.Errorf("%s: got %q after %d runs in duets", name, got, f.parts)
		}
	}
}

func TestDuetsServeAParallelBenchmark(t *testing.T) {
	f := &fake{formula: all(headTakes(1.1), sharedHost(1), func(_ call, paid *cost) { paid.workers = 8 })}
	if got := findings(f.judge(t)); got != "sec/op regressed" || f.parts == 0 {
		t.Errorf("got %q after %d runs in duets", got, f.parts)
	}
}

func TestPairsOverruleTheDuetsThatTheyContradict(t *testing.T) {
	f := &fake{formula: all(when(func(c call) bool { return !inDuet(c) }, headTakes(1.6)), sharedHost(1))}
	if got := findings(f.judge(t)); got != "sec/op regressed" || f.parts == 0 {
		t.Errorf("got %q after %d runs in duets", got, f.parts)
	}
}

func TestDuetsClearNothingThatFewPairsFindFarSlower(t *testing.T) {
	for seed := range uint64(10) {
		f := &fake{seed: seed, options: Options{Budget: 800 * time.Millisecond, Benchtime: 30 * time.Millisecond}}
		f.formula = all(when(func(c call) bool { return !inDuet(c) }, headTakes(1.8)), sharedHost(seed))
		if findings(f.judge(t)) == "" {
			t.Errorf("seed %d: unchanged after %d runs in duets", seed, f.parts)
		}
	}
}

// The host also has slow spells, so a round's times say little about its layout.
func TestDuetsFindTheFastestLayouts(t *testing.T) {
	for name, test := range map[string]struct {
		times [2][3]float64
		want  string
	}{
		"slower":   {[2][3]float64{{1, 1.5, 1}, {1.15, 1.15, 1.7}}, "sec/op regressed"},
		"harmless": {[2][3]float64{{1, 1, 1}, {1.4, 1, 1.4}}, ""},
	} {
		for seed := range uint64(10) {
			f := &fake{seed: seed, luck: 0.005}
			f.formula = all(sharedHost(seed), func(c call, paid *cost) {
				spell := rand.New(rand.NewPCG(seed, uint64(f.processes+1)/2)).Float64()
				paid.seconds *= test.times[c.side][c.layout%3] * (1 + spell)
			})
			if got := findings(f.judge(t)); got != test.want {
				t.Errorf("%s, seed %d: got %q after %v", name, seed, got, f.elapsed)
			}
		}
	}
}

func TestAFailedDuetIsNotRepeated(t *testing.T) {
	f := &fake{formula: all(headTakes(2), sharedHost(1), when(inDuet, func(_ call, paid *cost) { paid.err = errors.New("file is locked") }))}
	if got := findings(f.judge(t)); got != "sec/op regressed" || f.parts != 2 {
		t.Errorf("got %q after %d runs in duets", got, f.parts)
	}
}

func TestAFewLuckyPairsDoNotOverruleDuets(t *testing.T) {
	e := &evidence{calibration: paired.Calibration{Elapsed: time.Second}, rules: rules{options: Options{Threshold: 5}}}
	pair := func(headTakes time.Duration) (p paired.Pair) {
		for s, takes := range [2]time.Duration{1000, headTakes} {
			p[s] = gotest.Measurement{Iterations: 1, Procs: 2, Timed: takes, Elapsed: takes, Processor: takes}
		}
		return p
	}
	for i := range clearingPairs {
		e.duets[screening] = append(e.duets[screening], duet{pair(time.Duration(1090 + 3*i)), i / 4})
	}
	for i := range clearingPairs {
		e.samples[screening] = append(e.samples[screening], newSample(pair(time.Duration(990+i)), i/4))
		if found, _ := e.finding(benchfile.Time); (found == same) != (i+1 == clearingPairs) {
			t.Errorf("with %d pairs the finding is %v", i+1, found)
		}
	}
}
