package history

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	fake "example.com/solvebench/internal/regress/gate/gatetest"
)

func breaks(s *fake.State) { s.Broken = true }

// stored returns the commits that have an entry on disk.
func stored(w *fake.World, dir string) (commits []int) {
	for i, commit := range w.Line {
		if _, err := os.Stat(filepath.Join(dir, "commits", commit.Hash, entryFile)); err == nil {
			commits = append(commits, i)
		}
	}
	return commits
}

func TestABrokenCommitIsStoredOnceALaterOneIsMeasured(t *testing.T) {
	w, dir := worldOf(1, times(1), breaks), t.TempDir()
	for range 2 {
		result := mustRun(t, w, optionsFor(w, dir))
		if !strings.Contains(fmt.Sprint(result.Incomplete()), "syntax error") || !strings.HasPrefix(result.Text(), "No verdict") ||
			len(result.Skipped) != 1 || !slices.Equal(stored(w, dir), []int{1}) {
			t.Fatalf("stored %v: %v\n%s", stored(w, dir), result.Incomplete(), result.Text())
		}
	}
	extend(w, times(1))
	options := optionsFor(w, dir)
	mustRun(t, w, options)
	heads(w)
	if result := mustRun(t, w, options); result.Incomplete() != nil || len(result.Skipped) != 1 || len(w.Requests) > 0 {
		t.Errorf("made %d comparisons\n%s", len(w.Requests), result.Text())
	}
	options.Retry = true
	if mustRun(t, w, options); !slices.Equal(heads(w), []int{2}) {
		t.Error("--retry did not measure it again")
	}
}

func TestAFaultOfTheMachineIsNotStored(t *testing.T) {
	for _, unlucky := range [][]int{{0}, {1}, {2}, {3}, {0, 1}, {2, 3}, {0, 1, 2}} {
		w := worldOf(1, times(1), times(4), times(1))
		w.Noise = 1e-5
		options := optionsFor(w, t.TempDir())
		for _, index := range unlucky {
			w.Unlucky = append(w.Unlucky, w.Line[index].Hash)
		}
		first := mustRun(t, w, options)
		if slices.ContainsFunc(stored(w, options.Dir), func(i int) bool { return slices.Contains(unlucky, i) }) {
			t.Errorf("%v failed to build, and %v are stored", unlucky, stored(w, options.Dir))
		}
		if first.Failures() == 0 && first.Incomplete() == nil {
			t.Errorf("%v failed to build, and the run passed:\n%s", unlucky, first.Text())
		}
		w.Unlucky = nil
		if next := mustRun(t, w, options); found(next.Findings) != "!step sec/op 1..2 +300%" || len(next.Skipped) > 0 {
			t.Errorf("after %v failed to build, the next run says\n%s", unlucky, next.Text())
		}
	}
}

func TestWhatVersionOneSkippedIsMeasuredAgain(t *testing.T) {
	w, dir := worldOf(1, times(1), times(4)), t.TempDir()
	w.Noise = 1e-5
	f := &folder{dir: dir, entries: map[string]*entry{}}
	for _, commit := range w.Line {
		if err := f.save(t.Context(), &entry{version: firstVersion, commit: commit.Hash, tree: commit.Tree, skipped: "does not build"}); err != nil {
			t.Fatal(err)
		}
	}
	extend(w, nil)
	if result := mustRun(t, w, optionsFor(w, dir)); found(result.Findings) != "!step sec/op 1..2 +300%" || len(result.Skipped) > 0 {
		t.Errorf("got\n%s", result.Text())
	}
}

func TestACommitThatHangsIsStoredOnceALaterOneIsComparedAcrossIt(t *testing.T) {
	w, dir := worldOf(1, times(1), func(s *fake.State) { s.Edit(work, 4); s.Hangs = true }), t.TempDir()
	w.Noise = 1e-5
	if result := mustRun(t, w, optionsFor(w, dir)); result.Incomplete() == nil || !slices.Equal(stored(w, dir), []int{1}) {
		t.Fatalf("as the last commit: stored %v\n%s", stored(w, dir), result.Text())
	}
	extend(w, nil)
	mustRun(t, w, optionsFor(w, dir))
	w.Requests = nil
	result := mustRun(t, w, optionsFor(w, dir))
	if len(w.Requests) > 0 || len(result.Skipped) != 1 || found(result.Findings) != "!step sec/op 1..3 +300%" {
		t.Errorf("the next run made %d comparisons, and says\n%s", len(w.Requests), result.Text())
	}
}

func TestACommitThatHangsIsNotStoredWhileItMayHideASlowdown(t *testing.T) {
	w, dir := worldOf(1, func(s *fake.State) { s.Hangs = true }, times(4)), t.TempDir()
	w.Unlucky = []string{w.Line[0].Hash}
	if result := mustRun(t, w, optionsFor(w, dir)); result.Incomplete() == nil || slices.Contains(stored(w, dir), 1) {
		t.Errorf("stored %v\n%s", stored(w, dir), result.Text())
	}
}
