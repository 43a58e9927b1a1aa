package main

import (
	"reflect"
	"strings"
	"testing"

	"example.com/solvebench/internal/ladder/suite"
)

func timed(benchmark, game, input, solver string, nanoseconds float64) suite.Benchmark {
	b := suite.Benchmark{Name: "Benchmark" + benchmark + "/game=" + game + "/input=" + input + "/impl=" + solver,
		Game: game, Input: input, Impl: solver, Confirmed: true}
	if nanoseconds > 0 {
		b.Samples = []suite.Sample{{N: 1, Nanoseconds: nanoseconds}}
	}
	return b
}

func example() suite.Document {
	return suite.Document{Counts: &suite.CountChanges{Same: 7}, Benchmarks: []suite.Benchmark{
		timed("Solve", "g", "large", "a", 0), timed("Solve", "g", "large", "b", 900), timed("Solve", "g", "large", "c", 30),
		timed("Solve", "g", "small", "a", 80), timed("Solve", "g", "small", "b", 20), timed("Solve", "g", "small", "c", 10),
		timed("Solve", "g", "huge", "c", 500), timed("Sum", "g", "huge", "sum", 1),
		timed("Solve", "h", "small", "a", 1),
	}}
}

func expectAll(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func TestEachPairGetsOnlyTheInputsThatBothRan(t *testing.T) {
	games := gamesOf(example())
	want := []step{{"a", "b", []string{"small"}}, {"b", "c", []string{"small", "large"}}}
	if got := games[0].steps(); !reflect.DeepEqual(got, want) || games[1].steps() != nil {
		t.Errorf("got %v and %v", got, games[1].steps())
	}
	expectAll(t, games[0].timesText(), "large - 900 ns 30.0 ns", "Also timed: sum on huge 1.00 ns.")
}

func TestSummarySaysWhatWasShown(t *testing.T) {
	document := example()
	s := summary{document, gamesOf(document), "ok: 3 solvers passed 9 checks", "details", "raw.txt"}
	expectAll(t, s.text(), "Verified: 3 solvers passed 9 checks.", "confirmed 7 of 7 timed results",
		"g a → b 4.00× small", "b → c 30.0× large 900 ns 30.0 ns", "the states of 7 benchmarks are as recorded", "raw.txt")
	expectAll(t, s.markdown(), "## make bench", "| b → c | 30.0× |")

	document.Benchmarks[1].Confirmed, document.Counts.Higher = false, []string{"x: 1 → 2 states"}
	expectAll(t, s.text(), "1 could be held only to the game's laws", "Counts: FAILED, with 1 higher", "x: 1 → 2 states")
	document.Benchmarks[0].Failure = "wrong"
	expectAll(t, s.text(), "FAILED: 1 benchmark gave a wrong result")
}

func TestBenchstatComparesTheChosenInputs(t *testing.T) {
	stat, err := newBenchstat(example())
	if err != nil {
		t.Fatal(err)
	}
	table, err := stat.compare("g", step{from: "b", to: "c"}, []string{"large"})
	expectAll(t, withoutNotes(table), "│ b │ c │", "large 900.00n", "vs base")
	if err != nil || strings.Contains(table, "small") || strings.Contains(withoutNotes(table), "need >=") {
		t.Errorf("got %v\n%s", err, table)
	}
}
