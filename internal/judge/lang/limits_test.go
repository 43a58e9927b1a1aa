package lang_test

import (
	"strings"
	"testing"
	"time"

	"example.com/solvebench/impl/stonegame2"
	"example.com/solvebench/internal/judge/lang"
)

// python compiles the body of a Stone Game II solution.
func python(t *testing.T, limits lang.Limits, body ...string) *lang.Program {
	t.Helper()
	source := "import os, subprocess, time\nkept = []\ndef stone_game_ii(piles):\n    " + strings.Join(body, "\n    ")
	return compile(t, stonegame2.Game(), "limits.py", source, limits)
}

func TestMemoryThatEarlierCasesTookDoesNotCount(t *testing.T) {
	program := python(t, lang.Limits{Time: time.Minute, Memory: 100 << 20},
		"kept.append(b'x' * (60 << 20))", "time.sleep(1000 * (len(kept) - 1))", "return len(kept)")
	wantAnswer(t, program, "1", 1)
	wantAnswer(t, program, "1", 1)
}
