package main

import (
	"context"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/internal/regress/compare"
)

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		must, aim float64
		head      []float64 // the base takes 12 s in each round
		want      string
		status    compare.Status
	}{
		{3, 8, []float64{1, 1.01, 0.99}, "12.0× 11.7× to 12.3× 3 3× 8× aim met", compare.Passed},
		{3, 8, []float64{3, 3.03, 2.97}, "3× 8× met", compare.Passed},
		{3, 8, []float64{6, 6.06, 5.94}, "MISSED", compare.Failed},
		{3, 8, []float64{5.5, 6, 6.5}, "short, but not confirmed: raise -rounds", compare.NoVerdict},
		{3, 8, []float64{3, 3.5, 4.5}, "no verdict: raise -rounds", compare.NoVerdict},
		{3, 8, []float64{1, 1}, "12.0× none 2 3× 8× no verdict: an interval needs 3 rounds", compare.NoVerdict},
		{0, 0, []float64{6, 6.06, 5.94}, "faster", compare.Passed},
		{0, 0, []float64{12, 12.12, 11.88}, "no loss above 2.6%", compare.Passed},
		{0, 0, []float64{12, 13, 11}, "no loss above 22.8%", compare.Passed},
		{0, 0, []float64{6, 12, 24}, "no verdict: raise -rounds", compare.NoVerdict},
		{0, 0, []float64{16, 17, 18}, "no verdict: raise -rounds", compare.NoVerdict},
		{0, 0, []float64{18, 18.1, 17.9}, "SLOWER", compare.Failed},
	} {
		r := row{workload: workload{must: c.must, aim: c.aim, rounds: len(c.head)}}
		r.seconds = [2][]float64{slices.Repeat([]float64{12}, len(c.head)), c.head}
		line := strings.Join(strings.Fields(strings.Join(r.cells(), " ")), " ")
		if !strings.HasSuffix(line, c.want) {
			t.Errorf("%v: got %q, want it to end in %q", c.head, line, c.want)
		}
		if err := conclude([]row{r}); (err == nil) != (c.status == compare.Passed) || errors.Is(err, errCheckFailed) != (c.status == compare.Failed) {
			t.Errorf("%v: got error %v, want status %d", c.head, err, c.status)
		}
	}
}

// fake returns a binary that always gives one sample, and appends its name to calls.
func fake(name string, s sample, calls *[]string) binary {
	return func(context.Context, string) (sample, error) {
		*calls = append(*calls, name)
		return s, nil
	}
}

func TestTheBinariesTakeTurnsToGoFirst(t *testing.T) {
	var calls []string
	binaries := [2]binary{fake("base", sample{2, "true", nil, "9 checks"}, &calls), fake("head", sample{1, "true", nil, "8 checks"}, &calls)}
	r, err := measure(t.Context(), binaries, workload{name: "verify", rounds: 3})
	if want := strings.Fields("base head head base base head"); err != nil || !slices.Equal(calls, want) {
		t.Errorf("the calls are %v, want %v; error %v", calls, want, err)
	}
	if table, want := format([]row{r}, "v1"), "verify: 9 checks in v1, and 8 checks in the working tree."; !strings.Contains(table, want) {
		t.Errorf("no %q in:\n%s", want, table)
	}
}

func TestDifferentAnswersFailTheCheck(t *testing.T) {
	var calls []string
	binaries := [2]binary{fake("base", sample{answer: "true"}, &calls), fake("head", sample{answer: "false"}, &calls)}
	for _, w := range []workload{{rounds: 1}, {solve: "solve nim 5"}} {
		if _, err := measure(t.Context(), binaries, w); !errors.Is(err, errCheckFailed) {
			t.Errorf("%+v: got error %v", w, err)
		}
	}
}

func TestTheWorkingTreeMayCoverMoreButNotLess(t *testing.T) {
	var calls []string
	one, two := fake("one", sample{covered: []string{"dp"}}, &calls), fake("two", sample{covered: []string{"dp", "memo"}}, &calls)
	_, more := measure(t.Context(), [2]binary{one, two}, workload{rounds: 1})
	_, less := measure(t.Context(), [2]binary{two, one}, workload{rounds: 1})
	if more != nil || !errors.Is(less, errCheckFailed) {
		t.Errorf("more gives %v, and less %v", more, less)
	}
}

func TestReadSample(t *testing.T) {
	for _, c := range []struct {
		command, output string
		want            sample
	}{
		{"solve nim 5", "true\nsolver: mod-four, 1 µs\n", sample{7, "true", nil, ""}},
		{"table can-i-win 10", "M = 10\nLosing: 11\n", sample{7, "M = 10\nLosing: 11\n", nil, ""}},
		{"bench nim", `{"benchmarks": [{"states": 5, "samples": [{"ns_per_op": 5e8}]}]}`, sample{0.5, "", nil, "5 states"}},
		{"verify --json", `{"solvers": [{"game": "nim", "impl": "dp", "layers": [{"cases": 3}, {"cases": 4}]}]}`, sample{7, "", []string{"nim/dp"}, "7 checks"}},
		{
			"report", `{"games": [{"name": "nim", "solvers": [{"name": "dp", "points": [{"seconds": [1, 2]}]}], "faults": [{"name": "misere"}]}]}`,
			sample{7, "", []string{"nim/dp", "nim/misere"}, "1 point from 2 samples"},
		},
	} {
		if got, err := readSample(c.command, []byte(c.output), 7); err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, want %+v; error %v", c.command, got, c.want, err)
		}
	}
}

func TestLargeGoalsRunOnlyWhenAskedFor(t *testing.T) {
	isReport := func(w workload) bool { return w.name == "report" }
	if slices.ContainsFunc(options{}.workloads(), isReport) || !slices.ContainsFunc(options{large: true}.workloads(), isReport) {
		t.Error("report must run with -large, and not without")
	}
	if got := (options{only: regexp.MustCompile("report"), rounds: 1}).workloads(); len(got) != 1 || !isReport(got[0]) || got[0].rounds != 1 {
		t.Errorf("-only report -rounds 1 selects %+v", got)
	}
}
