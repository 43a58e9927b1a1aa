package judge

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/testenv"
	"example.com/solvebench/internal/judge/lang"
)

func findGame(t *testing.T, name string) impl.Game {
	t.Helper()
	game, err := catalog.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// save writes a solution to a temporary folder. It skips the test if the solution's tools are missing.
func save(t *testing.T, name, source string) Submission {
	t.Helper()
	if _, err := lang.Of(name).FindTool(); err != nil {
		testenv.Missing(t, err.Error())
	} else if filepath.Ext(name) == ".ts" {
		testenv.Program(t, "tsc")
	}
	submission := Submission{Path: filepath.Join(t.TempDir(), name)}
	if err := os.WriteFile(submission.Path, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	return submission
}

func judged(t *testing.T, gameName, name, source string, adjust func(*Options)) Result {
	t.Helper()
	game, options := findGame(t, gameName), DefaultOptions()
	options.Budget = 300 * time.Millisecond
	adjust(&options)
	report, err := Run(t.Context(), game, save(t, name, source), options)
	if err != nil {
		t.Fatal(err)
	}
	return report.Results[0]
}

func checkSaved(t *testing.T, result Result) {
	t.Helper()
	if result.Verdict != Accepted || result.Timings == nil {
		t.Fatalf("not accepted and timed: %+v", result)
	}
	saved := Report{Results: []Result{result}}.GoFormat()
	file, err := benchfile.Parse("saved", saved)
	if err != nil || len(file.Benchmarks) != len(result.Timings) {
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

func TestTheTimedSeriesReachesTheLargestSize(t *testing.T) {
	for _, game := range catalog.Games() {
		series := hardSeries(t.Context(), game)
		if last := game.Size(series[len(series)-1].in); len(series) < 10 || last != game.LeetCode.Limits.MaxSize {
			t.Errorf("%s: %d sizes, up to %d; want at least 10, up to %d", game.Name, len(series), last, game.LeetCode.Limits.MaxSize)
		}
	}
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
