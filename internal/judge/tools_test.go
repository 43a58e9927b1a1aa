//go:build tools

package judge

import (
	"slices"
	"testing"
	"time"
)

func TestToolsEveryLanguageIsTimed(t *testing.T) {
	for name, source := range map[string]string{
		"nim.go":   "func canWinNim(n int) bool { return n%4 != 0 }",
		"nim.java": "class Solution { boolean canWinNim(int n) { return n % 4 != 0; } }",
		"nim.cpp":  "struct Solution { bool canWinNim(int n) { return n % 4; } };",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkSaved(t, judged(t, "nim", name, source, func(options *Options) { options.Repeatable = true }))
		})
	}
}

func TestToolsRememberedAnswersAreNotTimed(t *testing.T) {
	// Sleep takes at least its time, however fast or crowded the machine is.
	const source = "import time\n@cache\ndef can_win_nim(n):\n    time.sleep(0.05 * (n > 25))\n    return n % 4"
	result := judged(t, "nim", "cache.py", source, func(*Options) {})
	if result.Placement == nil {
		t.Fatalf("not timed: %+v", result)
	}
	for _, sample := range result.Placement.Timings[len(result.Placement.Timings)-1].Solution.Samples {
		if sample.N != 1 || sample.Nanoseconds < 30e6 {
			t.Errorf("timed the cache: %+v", sample)
		}
	}
}

func TestToolsAWrongAnswerWhileBeingTimedCounts(t *testing.T) {
	const source = "asked = Counter()\ndef can_win_nim(n):\n    asked[n] += 1\n    return n % 4 or asked[n] > 100"
	result := judged(t, "nim", "tired.py", source, func(options *Options) { options.Budget = 3 * time.Second })
	if result.Verdict != WrongAnswer || result.Placement != nil {
		t.Errorf("got %+v", result)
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
