package bisect

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/regress/gate"
	fake "example.com/solvebench/internal/regress/gate/gatetest"
)

const work = "BenchmarkWork"

// worldOf has 24 commits after the first. Those without an edit of their own change the code harmlessly.
func worldOf(seed uint64, layout float64, edits map[int]func(*fake.State)) *fake.World {
	w := fake.New(seed, work, "BenchmarkOther")
	w.Layout = layout
	for i := 1; i <= 24; i++ {
		edit, given := edits[i]
		if !given {
			edit = slower(1)
		}
		w.Commit(fmt.Sprint("Commit ", i), edit)
	}
	return w
}

func slower(factor float64) func(*fake.State) { return func(s *fake.State) { s.Edit(work, factor) } }

func broken(s *fake.State) { s.Broken = true }

func run(w *fake.World) (*Result, error) {
	return Run(context.Background(), w, w.Compare, Options{Good: w.Line[0].Hash, Bad: w.Line[len(w.Line)-1].Hash})
}

func answer(r *Result, err error) string {
	switch {
	case err != nil:
		return err.Error()
	case r.Outcome == Found:
		return r.Commit.Subject
	}
	return fmt.Sprintf("%s: %s to %s", r.Outcome, r.Range[0].Subject, r.Range[len(r.Range)-1].Subject)
}

func TestAStepOfTwentyPercentIsFoundNineteenTimesInTwenty(t *testing.T) {
	const runs = 480
	for name, machine := range map[string]struct{ noise, layout, wild float64 }{
		"quiet": {0.01, 0.01, 0}, "busy": {0.02, 0.015, 0.03},
	} {
		found, blamedAnother, comparisons := 0, 0, 0
		for seed := range runs {
			guilty := 1 + seed%24
			w := worldOf(uint64(seed), machine.layout, map[int]func(*fake.State){guilty: slower(1.2)})
			w.Noise, w.Wild = machine.noise, machine.wild
			r, err := run(w)
			if answer(r, err) == w.Line[guilty].Subject {
				found++
			} else if err == nil && r.Outcome == Found {
				blamedAnother++
			}
			comparisons += len(w.Requests)
		}
		t.Logf("%s: found %d of %d, blamed another %d, %d comparisons", name, found, runs, blamedAnother, comparisons)
		if found < runs*19/20 || blamedAnother > runs/200 || comparisons > 8*runs {
			t.Errorf("%s: too many misses or comparisons", name)
		}
	}
}

func TestAnswers(t *testing.T) {
	creep := map[int]func(*fake.State){}
	for i := 8; i <= 15; i++ {
		creep[i] = slower(1.035)
	}
	type edits = map[int]func(*fake.State)
	for name, c := range map[string]struct {
		edits      edits
		want, text string
	}{
		"one step":           {edits{7: slower(1.2)}, "Commit 7", "m.Work (edited)"},
		"broken elsewhere":   {edits{7: slower(1.2), 12: broken, 11: broken}, "Commit 7", "skipped, as it does not build"},
		"broken parent":      {edits{7: slower(1.2), 6: broken, 5: broken}, "hidden: Commit 5 to Commit 7", "Skipped commits hide"},
		"two steps":          {edits{5: slower(1.12), 17: slower(1.12)}, "spread: Commit 5 to Commit 17", "spread over the range"},
		"a smaller step too": {edits{3: slower(1.1), 17: slower(1.25)}, "spread: Commit 3 to Commit 17", "Commit 10"},
		"creep":              {creep, "spread: Commit 8 to Commit 15", "No one commit"},
		"a first allocation": {edits{9: func(s *fake.State) { s.Allocate(work, 1) }}, "Commit 9", "allocs/op from 0"},
		"its own source":     {edits{9: func(s *fake.State) { s.EditItself(work, 2) }}, "Commit 9", "the benchmark itself changed"},
		"another is worse too": {edits{4: func(s *fake.State) { s.Edit("BenchmarkOther", 1.1) }, 20: slower(1.5)},
			"Commit 20", "1 other benchmark also got worse"},
		"missing for a while": {edits{
			11: func(s *fake.State) { s.Rename(work, "BenchmarkTemp") }, 12: nil, 13: func(s *fake.State) { s.Rename("BenchmarkTemp", work) },
			20: slower(1.2),
		}, "Commit 20", "lacks the benchmark"},
		"no loss":        {nil, "the ends do not differ by more than the threshold", ""},
		"a gain":         {edits{7: slower(0.5)}, "the bad commit is the better one", ""},
		"a broken end":   {edits{24: broken}, "both ends must run the benchmark", ""},
		"none in common": {edits{24: func(s *fake.State) { clear(s.Benchmarks) }}, "no benchmark that --bench matches", ""},
	} {
		w := worldOf(1, 0, c.edits)
		w.Noise = 0.002
		r, err := run(w)
		if got := answer(r, err); got != c.want && (err == nil || !strings.Contains(got, c.want)) {
			t.Errorf("%s: got %s", name, got)
		} else if err == nil && !strings.Contains(r.Text(), c.text) {
			t.Errorf("%s: no %q in\n%s", name, c.text, r.Text())
		}
	}
}

func TestTheAnswerIsConfirmedAgainstItsParent(t *testing.T) {
	w := worldOf(1, 0, map[int]func(*fake.State){7: slower(1.2)})
	r, err := run(w)
	last := w.Requests[len(w.Requests)-1]
	if err != nil || last.Base != w.Line[6].Hash || last.Head != w.Line[7].Hash || last.EstimateOnly || !last.Explain {
		t.Fatalf("the last request was %+v; %v", last, err)
	}
	document, _ := json.Marshal(r)
	if !strings.HasPrefix(string(document), `{"commit":"`+w.Line[7].Hash) || r.Step.Delta < 18 || r.Step.Delta > 22 {
		t.Errorf("got %s", document)
	}
}

// misleading makes its first probe say the opposite of the truth.
type misleading struct {
	*fake.World
	done bool
}

func (m *misleading) Compare(ctx context.Context, request gate.Request) (*gate.Result, error) {
	comparison, err := m.World.Compare(ctx, request)
	if request.EstimateOnly && !m.done {
		m.done, comparison.Report.Rows[0].Delta = true, 20-comparison.Report.Rows[0].Delta
	}
	return comparison, err
}

func TestAWrongProbeIsMended(t *testing.T) {
	for _, guilty := range []int{3, 20} {
		w := worldOf(1, 0, map[int]func(*fake.State){guilty: slower(1.2)})
		got := answer(Run(t.Context(), w, (&misleading{World: w}).Compare, Options{Good: w.Line[0].Hash, Bad: w.Line[24].Hash}))
		if got != w.Line[guilty].Subject {
			t.Errorf("got %s, want commit %d", got, guilty)
		}
	}
}

// merged shows commits 10 to 13 as a branch that commit 14 merges.
type merged struct{ *fake.World }

func (m merged) Between(ctx context.Context, from, to string) ([]checkout.Commit, error) {
	if to == m.Line[13].Hash {
		return m.Line[9:14], nil
	}
	line := slices.Concat(m.Line[:10], m.Line[14:])
	line[10].Parents = []string{m.Line[9].Hash, m.Line[13].Hash}
	return line, nil
}

func TestAMergedBranchIsSearchedToo(t *testing.T) {
	for guilty, merges := range map[int]int{12: 1, 14: 0} {
		w := worldOf(1, 0, map[int]func(*fake.State){guilty: slower(1.2)})
		r, err := Run(t.Context(), merged{w}, w.Compare, Options{Good: w.Line[0].Hash, Bad: w.Line[24].Hash})
		if got := answer(r, err); got != w.Line[guilty].Subject || len(r.MergedBy) != merges {
			t.Errorf("got %s, want commit %d", got, guilty)
		}
	}
}

func TestEndsInTheWrongOrder(t *testing.T) {
	w := worldOf(1, 0, nil)
	if _, err := Run(t.Context(), w, w.Compare, Options{Good: w.Line[5].Hash, Bad: w.Line[2].Hash}); err == nil || len(w.Requests) > 0 {
		t.Errorf("%v after %d comparisons", err, len(w.Requests))
	}
}
