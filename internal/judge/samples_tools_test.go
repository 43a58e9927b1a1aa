//go:build tools

package judge

import (
	"strings"
	"testing"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/base/testenv"
)

// The names of the solutions in testdata start with the verdict they must get.
func TestToolsSamples(t *testing.T) {
	for _, game := range catalog.Games() {
		exam, err := newExam(t.Context(), game, DefaultOptions())
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range testenv.Archive(t, "testdata/"+game.Name+".txtar") {
			t.Run(game.Name+"/"+file.Name, func(t *testing.T) {
				t.Parallel()
				want, _, _ := strings.Cut(file.Name, "-")
				own := *exam
				own.options = optionsFor(file.Name)
				session := own.check(t.Context(), save(t, file.Name, string(file.Data)), func(string) {})
				defer session.close()
				if session.Verdict != Verdict(want) {
					t.Fatalf("the verdict is %s: %v, %v", session.Verdict, session.Err, session.Failure)
				}
				checkEvidence(t, game, session.Result)
			})
		}
	}
}

// optionsFor gives a right solution little time, as it still gets the largest input. A wrong one
// stops at its fault, so a long budget costs little and a crowded machine hides nothing.
func optionsFor(name string) Options {
	options := DefaultOptions()
	switch {
	case strings.Contains(name, "hurried"): // it must be caught with no time at all
		options.Budget = time.Nanosecond
	case strings.HasPrefix(name, string(Accepted)):
		options.Budget = 200 * time.Millisecond
	case strings.HasPrefix(name, string(TooSlow)), strings.Contains(name, "endless"):
		options.Budget, options.Limits.Time = time.Second, 500*time.Millisecond
	case strings.HasPrefix(name, string(OutOfMemory)):
		options.Budget, options.Limits.Memory = time.Second, 128<<20
	case strings.HasPrefix(name, string(Crash)):
		options.Budget = 2 * time.Second // each of these crashes on the largest input
	default:
		options.Budget = 2 * time.Minute
	}
	return options
}

func checkEvidence(t *testing.T, game impl.Game, result Result) {
	if result.Verdict == Accepted {
		if size := game.Size(result.Largest.Input); size != game.LeetCode.Limits.MaxSize {
			t.Errorf("the largest input had size %d", size)
		}
		return
	}
	failure := result.Failure
	for _, in := range append(failure.Before, failure.Input) {
		if !game.WithinLeetCode(in) {
			t.Errorf("failed on %v, which LeetCode never sets", in)
		}
	}
	switch {
	case result.Verdict == WrongAnswer && game.AnswerOf(failure.Input, *failure.Want) == failure.Got.Answer,
		result.Verdict == StateKept && len(failure.Before) == 0,
		result.Verdict == Crash && result.Fault.Line == 0:
		t.Errorf("the evidence is incomplete: %v", failure)
	}
}

func TestToolsEveryLanguageIsTimed(t *testing.T) {
	sources := map[string]string{
		"nim.py":   "def can_win_nim(n): return n % 4",
		"nim.go":   "func canWinNim(n int) bool { return n%4 != 0 }",
		"nim.java": "class Solution { boolean canWinNim(int n) { return n % 4 != 0; } }",
		"nim.cpp":  "struct Solution { bool canWinNim(int n) { return n % 4; } };",
		"nim.js":   "var canWinNim = (n) => n % 4;",
		"nim.ts":   "const canWinNim = (n: number): boolean => n % 4 > 0;",
		"nim.rs":   "impl Solution { pub fn can_win_nim(n: i32) -> bool { n % 4 > 0 } }",
	}
	for _, extension := range extensions() {
		name := "nim" + extension
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if sources[name] == "" {
				t.Fatalf("add a right solution named %s to this test", name)
			}
			checkSaved(t, judged(t, "nim", name, sources[name], func(options *Options) { options.Repeatable = true }))
		})
	}
}
