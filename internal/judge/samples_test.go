//go:build tools || long

package judge

import (
	"strings"
	"testing"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/judge/lang/langtest"
)

// judgeSamples judges the solutions in testdata, whose names start with the verdict they must get.
func judgeSamples(t *testing.T, include func(game, name string) bool) {
	for _, name := range []string{"can-i-win", "predict-the-winner", "stone-game", "stone-game-ii", "stone-game-iii", "stone-game-iv", "nim",
		"coin-change", "burst-balloons"} {
		game, err := catalog.Find(name)
		if err != nil {
			t.Fatal(err)
		}
		exam, err := newExam(t.Context(), game, DefaultOptions())
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range langtest.Samples(t, "testdata/"+name+".txtar") {
			if !include(name, file.Name) {
				continue
			}
			t.Run(game.Name+"/"+file.Name, func(t *testing.T) {
				t.Parallel()
				want, _, _ := strings.Cut(file.Name, "-")
				path := langtest.Save(t, file.Name, string(file.Data))
				session := exam.begin(t.Context(), Submission{Path: path}, optionsFor(file.Name))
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

// isEssential picks the samples that every change is tested on. The others would add mostly the
// time of the slow compilers, and of right solutions at the largest size.
func isEssential(game, name string) bool {
	switch {
	case game == "coin-change": // a row and an integer, in every language
		return true
	case strings.HasPrefix(name, string(Accepted)): // deep recursion through Python's builtins
		return game == "stone-game-iv" && strings.HasSuffix(name, ".py")
	}
	return game == "can-i-win" || !strings.HasSuffix(name, ".java") && !strings.HasSuffix(name, ".cpp")
}
