//go:build tools

package judge

import (
	"regexp"
	"slices"
	"testing"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/judge/lang"
)

func TestToolsRememberedAnswersAreNotTimed(t *testing.T) {
	// Sleep takes at least its time, however fast or crowded the machine is.
	const source = "import time\n@cache\ndef can_win_nim(n):\n    time.sleep(0.05 * (n > 25))\n    return n % 4"
	result := judged(t, "nim", "cache.py", source, func(*Options) {})
	if result.Timings == nil {
		t.Fatalf("not timed: %+v", result)
	}
	for _, sample := range result.Timings[len(result.Timings)-1].Samples {
		if sample.N != 1 || sample.Nanoseconds < 30e6 {
			t.Errorf("timed the cache: %+v", sample)
		}
	}
}

func TestToolsAWrongAnswerWhileBeingTimedCounts(t *testing.T) {
	const source = "asked = Counter()\ndef can_win_nim(n):\n    asked[n] += 1\n    return n % 4 or asked[n] > 100"
	result := judged(t, "nim", "tired.py", source, func(options *Options) { options.Budget = 3 * time.Second })
	if result.Verdict != WrongAnswer || result.Timings != nil {
		t.Errorf("got %+v", result)
	}
}

func TestToolsACrashWhileCountingLeavesTheSmallerSizes(t *testing.T) {
	const source = "def can_win_nim(n):\n    assert n < 1000 or not sys.gettrace()\n    return n % 4"
	result := judged(t, "nim", "untraced.py", source, func(*Options) {})
	if result.Verdict != Accepted || result.Growth == nil || result.Growth.Points[len(result.Growth.Points)-1].Size != 725 {
		t.Errorf("want the growth up to n = 725; got %+v", result)
	}
}

func TestToolsBeyondDropsLeetCodesPromises(t *testing.T) {
	result := judged(t, "stone-game", "true.py", "def stone_game(piles): return True", func(options *Options) {
		options.Beyond, options.Budget = true, time.Second
	})
	if result.Verdict != WrongAnswer || !slices.Contains(result.Notes, "this input lies beyond LeetCode's limits") {
		t.Errorf("got %+v", result)
	}
}

func TestToolsEveryStarterRunsAndIsWrong(t *testing.T) {
	// Between them, these have every kind of argument and of answer.
	games := []string{"stone-game-iii", "can-i-win", "coin-change", "coin-change", "nim", "stone-game-iii", "can-i-win"}
	for i, extension := range extensions() {
		name, gameName := "a"+extension, games[i%len(games)]
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			starter, err := Starter(findGame(t, gameName), lang.Of(name))
			result := judged(t, gameName, name, starter, func(options *Options) {
				options.Inputs = []impl.Input{map[string]impl.Input{"stone-game-iii": {1}, "can-i-win": {1, 1}, "coin-change": {1, 1}, "nim": {1}}[gameName]}
			})
			if err != nil || result.Verdict != WrongAnswer {
				t.Errorf("%s, %v, %v for:\n%s", result.Verdict, result.Err, err, starter)
			}
		})
	}
}

// extensions returns the usual file ending of each language.
func extensions() []string { return regexp.MustCompile(`\.\w+`).FindAllString(lang.Extensions(), -1) }
