package judge

import (
	"strings"
	"testing"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/judge/lang/langtest"
)

func findGame(t *testing.T, name string) impl.Game {
	t.Helper()
	game, err := catalog.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func judged(t *testing.T, gameName, name, source string, adjust func(*Options)) Result {
	t.Helper()
	game, options := findGame(t, gameName), DefaultOptions()
	options.Budget = 300 * time.Millisecond
	adjust(&options)
	result, err := Run(t.Context(), game, Submission{Path: langtest.Save(t, name, source)}, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func checkSaved(t *testing.T, result Result) {
	t.Helper()
	if result.Placement == nil {
		t.Fatalf("not timed: %+v", result)
	}
	saved := result.Placement.GoFormat()
	file, err := benchfile.Parse("saved", saved)
	if err != nil || len(file.Benchmarks) != len(result.Placement.Timings) {
		t.Fatalf("%v in:\n%s", err, saved)
	}
	for _, benchmark := range file.Benchmarks {
		if len(benchmark.Samples) != 1 || len(benchmark.Samples["sec/op"]) < 6 || !strings.HasSuffix(benchmark.Name, "/impl=solution") {
			t.Errorf("want only times, and six of each, in:\n%s", saved)
		}
	}
}

func TestSavedTimesAreInTheGoFormat(t *testing.T) {
	checkSaved(t, judged(t, "nim", "nim.py", "def can_win_nim(n): return n % 4", func(options *Options) { options.Repeatable = true }))
}

func TestBeyondKeepsAllThatWasPromised(t *testing.T) {
	for _, game := range catalog.Games() {
		promised, wide := game.LeetCode.Limits, widened(game).LeetCode.Limits
		if wide.MinSize > promised.MinSize || wide.MaxSize < promised.MaxSize || wide.MaxSize > 1<<31-1 ||
			wide.MinValue > promised.MinValue || wide.MaxValue < promised.MaxValue {
			t.Errorf("%s: %+v does not cover %+v", game.Name, wide, promised)
		}
	}
}
