package gate

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/verdict"
)

// waiting returns a benchmark that has had so many rounds of screening, and has one need.
func waiting(name string, rounds int, action verdict.Action, urgent bool, change compare.Percent) *benchmark {
	return &benchmark{
		name: name, group: &group{suite: &suite{}}, Evidence: verdict.Evidence{Screening: make([]verdict.Round, rounds)},
		needs: []verdict.Need{{Action: action, Unit: benchfile.Time, Urgent: urgent}}, rows: []compare.Row{{Unit: benchfile.Time, Delta: change}},
	}
}

func TestTheOrderOfWork(t *testing.T) {
	fresh, noisy := waiting("fresh", 1, verdict.Screen, true, 0), waiting("noisy", 3, verdict.Screen, false, 0)
	suspect, gain := waiting("suspect", 2, verdict.Confirm, true, 20), waiting("gain", 2, verdict.Confirm, false, -20)
	slow := waiting("slow", 0, verdict.Screen, true, 0)
	slow.first.Elapsed = 3 * time.Second
	var many []*benchmark
	for i := range 10 {
		many = append(many, waiting(fmt.Sprint(i), 2, verdict.Confirm, true, compare.Percent(10+i)))
	}
	for _, c := range []struct {
		rule       string
		benchmarks []*benchmark
		now        time.Duration
		want       string
	}{
		{"every benchmark gets its first rounds before any gets more", []*benchmark{suspect, fresh, noisy}, 0, "fresh"},
		{"the quick ones first", []*benchmark{slow, fresh}, 0, "fresh"},
		{"then comes what the exit status depends on", []*benchmark{noisy, suspect, gain}, 0, "suspect"},
		{"then the rest", []*benchmark{noisy, gain}, 0, "noisy gain"},
		{"the budget ends the rest", []*benchmark{noisy, gain}, 40 * time.Second, ""},
		{"but not what is urgent", []*benchmark{noisy, suspect}, 40 * time.Second, "suspect"},
		{"which the limit ends", []*benchmark{fresh, suspect}, 5 * time.Minute, ""},
		{"the largest suspects go first", many, 0, "2 3 4 5 6 7 8 9"},
		{"no benchmark is sampled for ever", []*benchmark{waiting("endless", mostRounds, verdict.Screen, true, 0)}, 0, ""},
	} {
		var names []string
		for _, task := range choose(c.benchmarks, newBudget(Options{}, c.benchmarks[:1]), c.now, 0) {
			names = append(names, task.name)
		}
		if got := strings.Join(names, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.rule, got, c.want)
		}
	}
}

func TestALargeSuiteGetsShorterSamples(t *testing.T) {
	for count, want := range map[int][2]time.Duration{
		5: {20 * time.Millisecond, 750 * time.Millisecond}, 100: {11666666, 87500 * time.Microsecond}, 3000: {388888, 0},
	} {
		benchmarks := make([]*benchmark, count)
		for i := range benchmarks {
			benchmarks[i] = waiting("", 0, verdict.Screen, true, 0)
		}
		if b := newBudget(Options{}, benchmarks); [2]time.Duration{b.sample, b.long} != want {
			t.Errorf("%d benchmarks: samples of %v and long ones of %v, want %v", count, b.sample, b.long, want)
		}
	}
}
