package history

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
	fake "example.com/solvebench/internal/regress/gate/gatetest"
)

const work = "BenchmarkWork"

type edit = func(*fake.State)

func times(factor float64) edit { return func(s *fake.State) { s.Edit(work, factor) } }

func repeated(count int, e edit) []edit { return slices.Repeat([]edit{e}, count) }

func worldOf(seed uint64, edits ...edit) *fake.World {
	w := fake.New(seed, work, "BenchmarkIdle")
	w.Noise = 0.001
	extend(w, edits...)
	return w
}

func extend(w *fake.World, edits ...edit) {
	for _, e := range edits {
		w.Commit(fmt.Sprint("Commit ", len(w.Line)), e)
	}
}

// optionsFor covers all but the first commit.
func optionsFor(w *fake.World, dir string) Options {
	return Options{
		Dir: dir, Span: Span{Line: w.Line, From: 1, To: len(w.Line) - 1, Waivers: w.Waivers}, Settings: &config.Settings{Threshold: 5},
	}
}

func mustRun(t *testing.T, w *fake.World, options Options) *Result {
	t.Helper()
	result, err := Run(t.Context(), w.Compare, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// found lists the findings, the oldest first, with a ! before those that fail.
func found(findings []*Finding) string {
	var parts []string
	for _, f := range slices.Backward(findings) {
		mark := map[bool]string{true: "!"}[f.Fails]
		parts = append(parts, fmt.Sprintf("%s%s %s %d..%d %+.0f%%", mark, f.label(), f.Unit, f.since, f.commit, float64(f.Delta)))
	}
	return strings.Join(parts, "; ")
}

// inMemory measures a whole line without a folder on disk.
func inMemory(t testing.TB, w *fake.World) *run {
	r := newRun(w.Compare, &folder{entries: map[string]*entry{}}, optionsFor(w, ""))
	for index := 1; index < len(w.Line); index++ {
		e, err := r.measure(t.Context(), index)
		if err != nil {
			t.Fatal(err)
		}
		r.folder.entries[e.commit] = e
		r.timeline.add(index, e)
	}
	r.conclude(1, len(w.Line)-1)
	return r
}

func TestFindings(t *testing.T) {
	rename := func(s *fake.State) { s.Rename(work, "BenchmarkNew") }
	renamed := func(s *fake.State) { s.Edit("BenchmarkNew", 1.02) }
	allocate := func(count float64) edit { return func(s *fake.State) { s.Allocate(work, count) } }
	broken := func(s *fake.State) { s.Edit(work, 1.2); s.Broken = true }
	for name, c := range map[string]struct {
		edits []edit
		want  string
	}{
		"nothing":              {[]edit{nil, times(1), times(1.03), nil}, ""},
		"a step":               {[]edit{times(1), nil, times(1.2), times(1), nil}, "!step sec/op 2..3 +20%"},
		"a gain":               {[]edit{times(0.5), times(1)}, "improved sec/op 0..1 -50%"},
		"creep":                {append([]edit{times(1.01), times(0.985)}, repeated(6, times(1.021))...), "!creep sec/op 2..8 +13%"},
		"creep after a gain":   {append([]edit{times(0.5)}, repeated(3, times(1.02))...), "improved sec/op 0..1 -50%; !creep sec/op 1..4 +6%"},
		"creep across a name":  {[]edit{times(1.02), times(1.02), rename, renamed}, "!creep sec/op 0..4 +6%"},
		"a step after a name":  {[]edit{nil, rename, func(s *fake.State) { s.Edit("BenchmarkNew", 1.3) }}, "!step sec/op 2..3 +30%"},
		"a heavier benchmark":  {[]edit{times(1), func(s *fake.State) { s.EditItself(work, 2) }, times(1)}, ""},
		"behind a broken one":  {[]edit{times(1), broken, nil}, "!step sec/op 1..3 +20%"},
		"a first allocation":   {[]edit{nil, allocate(1)}, "!step allocs/op 1..2 +Inf%"},
		"creeping allocations": {[]edit{allocate(100), allocate(103), allocate(106)}, "!step allocs/op 0..1 +Inf%; !creep allocs/op 1..3 +6%"},
		"partly undone":        {[]edit{times(1.5), times(0.8)}, "!step sec/op 0..1 +50%; improved sec/op 1..2 -20%"},
		"undone":               {[]edit{times(1.25), times(0.8)}, "step (undone) sec/op 0..1 +25%; improved sec/op 1..2 -20%"},
		"removed":              {[]edit{times(1.25), func(s *fake.State) { delete(s.Benchmarks, work) }}, "step (removed) sec/op 0..1 +25%"},
	} {
		w := worldOf(1, c.edits...)
		w.Noise = 1e-5
		if got := found(inMemory(t, w).result.Findings); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestTenSmallSlowdownsFailAndTenHarmlessCommitsPass(t *testing.T) {
	const runs = 300
	for name, machine := range map[string]struct{ noise, layout, wild float64 }{
		"quiet": {0.01, 0.005, 0}, "busy": {0.02, 0.01, 0.03},
	} {
		failures := map[float64]int{}
		for seed := range uint64(runs) {
			for _, factor := range []float64{1, 1.02} {
				w := fake.New(seed, work)
				w.Noise, w.Layout, w.Wild = machine.noise, machine.layout, machine.wild
				extend(w, repeated(10, times(factor))...)
				if slices.ContainsFunc(inMemory(t, w).result.Findings, func(f *Finding) bool { return f.Verdict == compare.Regressed }) {
					failures[factor]++
				}
			}
		}
		t.Logf("%s: %d of %d creeping histories failed, and %d harmless ones", name, failures[1.02], runs, failures[1])
		if allowed := map[string]int{"busy": runs / 20}[name]; failures[1.02] < runs || failures[1] > allowed {
			t.Errorf("%s: too many errors", name)
		}
	}
}

func TestErrorsDoNotAddUpAlongTheLine(t *testing.T) {
	const commits, noise = 400, 0.01 // a product of ratios would stray by 20%
	w := worldOf(1, repeated(commits, times(1))...)
	w.Noise = noise
	r := inMemory(t, w)
	points := r.timeline.byID[compare.ID{Package: fake.Package, Benchmark: work}].series[0].points
	covered := 0
	for _, p := range points {
		if math.Abs(p.level) > 5*noise || p.variance > 1.01*noise*noise {
			t.Fatalf("commit %d has level %v and variance %v", p.commit, p.level, p.variance)
		}
		if math.Abs(p.level) <= standardErrors*math.Sqrt(p.variance) {
			covered++
		}
	}
	if len(points) != commits+1 || covered < commits*92/100 || len(w.Requests) > 2*commits {
		t.Errorf("%d of %d intervals hold the truth, after %d comparisons", covered, len(points), len(w.Requests))
	}
}

func TestAnAcceptedSlowdownDoesNotFailAgain(t *testing.T) {
	w, dir := worldOf(1, times(1)), t.TempDir()
	expect := func(options Options, want string) {
		t.Helper()
		var got []string
		for _, f := range slices.Backward(mustRun(t, w, options).Findings) {
			got = append(got, fmt.Sprint(f.label(), " ", f.Fails))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("after commit %d: got %q, want %q", len(w.Line)-1, got, want)
		}
	}
	w.Commit("Accept-Slowdown: Work it validates", times(1.2))
	extend(w, times(1), times(1.03))
	expect(optionsFor(w, dir), "step (accepted) false")

	extend(w, times(1.2))
	expect(optionsFor(w, dir), "step (accepted) false; step true")
	expect(optionsFor(w, dir), "step (accepted) false; step true")
	w.Commit("Accept-Slowdown: Work afterwards", nil)
	expect(optionsFor(w, dir), "step (accepted) false; step (accepted) false")

	extend(w, times(1.04), times(1.04))
	accepting := optionsFor(w, dir)
	expect(accepting, "step (accepted) false; step (accepted) false; creep true")
	accepting.Accept, _ = config.FlagWaivers([]string{"Work"})
	expect(accepting, "step (accepted) false; step (accepted) false; creep (accepted) false")
	extend(w, times(1))
	expect(optionsFor(w, dir), "step (accepted) false; step (accepted) false; creep (accepted) false")
}

func TestTheTrailerOfASkippedCommitStillHolds(t *testing.T) {
	w := worldOf(1, nil)
	w.Commit("Accept-Slowdown: Work", func(s *fake.State) { s.Edit(work, 1.2); s.Broken = true })
	extend(w, nil, times(1.2))
	if result := mustRun(t, w, optionsFor(w, t.TempDir())); found(result.Findings) != "step (accepted) sec/op 1..3 +20%; !step sec/op 3..4 +20%" {
		t.Errorf("found %q", found(result.Findings))
	}
}

func TestAStepThatWasNotTimedIsNeitherPassedNorLost(t *testing.T) {
	for name, want := range map[string]string{"next run": "!step sec/op 1..2 +20%", "next commit": "!creep sec/op 1..3 +20%"} {
		w, dir := worldOf(1, times(1)), t.TempDir()
		mustRun(t, w, optionsFor(w, dir))
		extend(w, times(1.2))
		w.Starved = 4
		if result := mustRun(t, w, optionsFor(w, dir)); len(result.Findings) > 0 || result.Incomplete() == nil ||
			result.Headline() != "No verdict: a doubling was not ruled out in 1 benchmark." {
			t.Fatalf("got\n%s", result.Text())
		}
		if name == "next commit" {
			extend(w, nil)
		}
		if result := mustRun(t, w, optionsFor(w, dir)); found(result.Findings) != want || len(result.Unsettled) > 0 || result.Incomplete() != nil {
			t.Errorf("%s: found %q\n%s", name, found(result.Findings), result.Text())
		}
	}
}

func TestAnUndoneSlowdownFailsOnlyTheRunThatFindsIt(t *testing.T) {
	w := worldOf(1, times(1.25), times(0.8))
	options := optionsFor(w, t.TempDir())
	if first, second := mustRun(t, w, options), mustRun(t, w, options); first.Failures() != 1 || second.Failures() != 0 {
		t.Errorf("first %q, then %q", found(first.Findings), found(second.Findings))
	}
}

func heads(w *fake.World) []int {
	position := checkout.Positions(w.Line)
	var measured []int
	for _, request := range w.Requests {
		measured = append(measured, position[request.Head])
	}
	w.Requests = nil
	return slices.Compact(measured)
}

func TestARunResumesWithNothingLost(t *testing.T) {
	w := worldOf(1, times(1), times(1), times(1.2), times(1))
	options := optionsFor(w, t.TempDir())
	w.FailAt = 5 // in the middle of commit 3
	if _, err := Run(t.Context(), w.Compare, options); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(options.Dir, pageFile)); err != nil {
		t.Error(err)
	}
	w.FailAt, w.Requests = 0, nil
	result := mustRun(t, w, options)
	if got := heads(w); !slices.Equal(got, []int{3, 4}) || found(result.Findings) != "!step sec/op 2..3 +20%" {
		t.Errorf("measured %v, found %q", got, found(result.Findings))
	}
	if again := mustRun(t, w, options); len(w.Requests) > 0 || again.Text() == "" || found(again.Findings) != found(result.Findings) {
		t.Errorf("a third run made %d comparisons, and found %q", len(w.Requests), found(again.Findings))
	}
}

func TestARebase(t *testing.T) {
	w, dir := worldOf(1, times(1), times(1), times(1), times(1.2)), t.TempDir()
	mustRun(t, w, optionsFor(w, dir))
	heads(w)

	w.Reword(2)
	result := mustRun(t, w, optionsFor(w, dir))
	if len(w.Requests) > 0 || result.Reused != 3 || found(result.Findings) != "!step sec/op 3..4 +20%" || result.Findings[0].Commit != w.Line[4].Hash {
		t.Errorf("with the same files: %d comparisons, %d reused, found %q", len(w.Requests), result.Reused, found(result.Findings))
	}
	if samples, _ := filepath.Glob(filepath.Join(dir, "commits", w.Line[4].Hash, w.Line[3].Short()+".*.txt")); len(samples) != 2 {
		t.Errorf("the samples are %q", samples)
	}

	w.Line = slices.Clone(w.Line[:3])
	extend(w, times(1), times(1))
	if result := mustRun(t, w, optionsFor(w, dir)); !slices.Equal(heads(w), []int{3, 4}) || len(result.Findings) > 0 {
		t.Errorf("without the slow commit: found %q", found(result.Findings))
	}
}

func TestTwoJobsAddDifferentCommits(t *testing.T) {
	for name, c := range map[string]struct {
		shared int // commits that were measured before the jobs began
		edits  []edit
		want   string
	}{
		"a step in the first job":  {2, []edit{times(1), times(1), times(1.2), times(1), times(1), times(1)}, "!step sec/op 2..3 +20%"},
		"a step in the second job": {2, []edit{times(1), times(1), times(1), times(1), times(1.2), times(1)}, "!step sec/op 4..5 +20%"},
		"creep across new folders": {0, []edit{nil, times(1), times(0.997), times(1.04), times(1.04), nil}, "!creep sec/op 3..5 +8%"},
	} {
		w, first, second := worldOf(1, c.edits...), t.TempDir(), t.TempDir()
		w.Noise = 1e-5
		measure := func(dir string, from, to int) *Result {
			options := optionsFor(w, dir)
			options.Span.From, options.Span.To = from, to
			return mustRun(t, w, options)
		}
		if c.shared > 0 {
			measure(first, 1, c.shared)
			os.CopyFS(second, os.DirFS(first))
		}
		measure(second, 5, 6)
		measure(first, 1, 4)
		for _, commit := range w.Line[5:] {
			if err := os.CopyFS(filepath.Join(first, "commits", commit.Hash), os.DirFS(filepath.Join(second, "commits", commit.Hash))); err != nil {
				t.Fatal(err)
			}
		}
		if joined := measure(first, 1, 6); joined.Measured > 0 || found(joined.Findings) != c.want {
			t.Errorf("%s: measured %d, found %q", name, joined.Measured, found(joined.Findings))
		}
	}
}

func TestTheOnlyBenchmarkIsRenamed(t *testing.T) {
	w := fake.New(1, work)
	extend(w, times(1.2), func(s *fake.State) { s.Rename(work, "BenchmarkNew") }, nil)
	result := mustRun(t, w, optionsFor(w, t.TempDir()))
	if result.Benchmarks != 1 || result.Failures() != 1 || result.Findings[0].Benchmark != "BenchmarkNew" {
		t.Errorf("got\n%s", result.Text())
	}
}

func TestRenamesMustBeUnambiguous(t *testing.T) {
	ids := func(names string) (ids []compare.ID) {
		for name := range strings.FieldsSeq(names) {
			pkg, benchmark, _ := strings.Cut(name, ".")
			ids = append(ids, compare.ID{Package: pkg, Benchmark: benchmark})
		}
		return ids
	}
	for _, c := range [][3]string{
		{"p.A/1 p.A/2", "p.B/2 p.B/1", "map[{p A/1}:{p B/1} {p A/2}:{p B/2}]"},
		{"p.A p.B", "q.B q.A", "map[{p A}:{q A} {p B}:{q B}]"},
		{"p.A/old", "p.A/new p.C", "map[{p A/old}:{p A/new}]"},
		{"p.A p.B", "p.C p.D", "map[]"},
		{"p.A", "q.B", "map[]"},
	} {
		if got := fmt.Sprint(renames(ids(c[0]), ids(c[1]))); got != c[2] {
			t.Errorf("%s to %s: got %s", c[0], c[1], got)
		}
	}
}

func TestAPassSaysWhatLossItRulesOut(t *testing.T) {
	for noise, want := range map[float64]string{
		0.001: "No slowdown in 1 commit (threshold 5%).",
		0.1:   "No slowdown was confirmed in 1 commit (threshold 5%), and none is above ",
		2:     "No verdict: a doubling was not ruled out in 1 benchmark.",
	} {
		w := worldOf(3, nil, times(1))
		options := optionsFor(w, t.TempDir())
		options.Span.To = 1
		mustRun(t, w, options)
		w.Noise, options.Span.From, options.Span.To = noise, 2, 2
		if result := mustRun(t, w, options); !strings.HasPrefix(result.Headline(), want) || (result.Incomplete() != nil) != (noise == 2) {
			t.Errorf("with a noise of %v: %s (%v)", noise, result.Headline(), result.Incomplete())
		}
	}
}

func TestPossibleLoss(t *testing.T) {
	timeline := newTimeline(nil, &config.Settings{Threshold: 5})
	open := func(unit string, delta compare.Percent, interval *compare.Interval) compare.Row {
		return compare.Row{Unit: unit, Verdict: compare.Inconclusive, Delta: delta, Interval: interval, NewSamples: 3}
	}
	for _, c := range []struct {
		row  compare.Row
		want float64
	}{
		{open("sec/op", 2, &compare.Interval{Low: -8, High: 12}), 12},
		{open("sec/op", -20, &compare.Interval{Low: -40, High: 4}), 0},
		{open("sec/op", 0, nil), math.Inf(1)},
		{open("B/s", -20, &compare.Interval{Low: -50, High: 4}), 100},
		{open("allocs/op", 50, nil), 50},
	} {
		if got := timeline.possibleLoss(c.row); math.Round(got) != c.want {
			t.Errorf("%+v leaves a loss of %v open, want %v", c.row, got, c.want)
		}
	}
}

func TestAStepIsAsLargeAsTheRiseOfItsLine(t *testing.T) {
	w := worldOf(1, times(1), times(1), times(2), nil)
	w.Noise = 0.01
	s := inMemory(t, w).timeline.byID[compare.ID{Package: fake.Package, Benchmark: work}].series[0]
	if rise, _ := s.change(2, 3, 0); len(s.findings) != 1 || rise.String() != s.findings[0].Delta.String() {
		t.Errorf("the line rises by %s, but found %q", rise, found(s.findings))
	}
}

func TestTheSuggestedCommandNamesOneBenchmark(t *testing.T) {
	f := Finding{ID: compare.ID{Package: "m/p", Benchmark: "BenchmarkA/it's_(1+1)"}, Since: "aaa", Commit: "bbb"}
	const want = `solvebench gate --base aaa --head bbb --bench '^BenchmarkA$/^it'\''s_\(1\+1\)$' m/p -- -tags 'a b'`
	if got := f.command([]string{"-tags", "a b"}); got != want {
		t.Errorf("got %s", got)
	}
}

func TestWithoutARangeANewFolderStartsNearTheEnd(t *testing.T) {
	w, dir := worldOf(1, repeated(6, nil)...), t.TempDir()
	for _, want := range [][]int{{5, 6}, {7, 8, 9}} {
		options := optionsFor(w, dir)
		options.Span.Last = 2
		if mustRun(t, w, options); !slices.Equal(heads(w), want) {
			t.Errorf("did not measure just %v", want)
		}
		extend(w, nil, nil, nil)
	}
}

func TestAnotherPageIsNotReplaced(t *testing.T) {
	w, dir := worldOf(1, nil), t.TempDir()
	os.WriteFile(filepath.Join(dir, pageFile), []byte("<title>Home</title>"), 0o666)
	if _, err := Run(t.Context(), w.Compare, optionsFor(w, dir)); !strings.Contains(fmt.Sprint(err), "would be replaced") || len(w.Requests) > 0 {
		t.Errorf("%v, after %d comparisons", err, len(w.Requests))
	}
}

func TestALossThatOnlyAnotherMachineShowsIsNotBlamedOnTheLatestCommit(t *testing.T) {
	// The same commits on two machines. Commit 1 costs 8% on the second, and gains a little on the first.
	on := func(factor float64) *fake.World { return worldOf(1, times(factor), times(1), times(1), times(1)) }
	first, second, dir := on(0.99), on(1.08), t.TempDir()
	first.Line = first.Line[:4]
	if got := found(mustRun(t, first, optionsFor(first, dir)).Findings); got != "" {
		t.Fatalf("the first machine found %q", got)
	}
	if got, want := found(mustRun(t, second, optionsFor(second, dir)).Findings), "!creep sec/op 0..4 +8%"; got != want {
		t.Errorf("the second machine found %q, want %q", got, want)
	}
}
