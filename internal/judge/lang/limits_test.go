package lang_test

import (
	"context"
	"errors"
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

func TestLimitsCutOffARunaway(t *testing.T) {
	brief := lang.Limits{Time: 200 * time.Millisecond, Memory: 1 << 30}
	for name, test := range map[string]struct {
		limits lang.Limits
		body   string
		kind   lang.Kind
		says   string
	}{
		"loop":  {brief, "while True: pass", lang.TooSlow, "200ms of CPU time"},
		"sleep": {brief, "time.sleep(1000)", lang.TooSlow, "asleep"},
		"child": {brief, "subprocess.run([sys.executable, '-c', 'while True: pass'])", lang.TooSlow, "CPU time"},
		"flood": {lang.DefaultLimits(), "while True: os.write(1, bytes(2**20))", lang.TooMuchOutput, "1.0 GiB"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			fault := wantFault(t, python(t, test.limits, test.body), test.kind, 1)
			if !strings.Contains(fault.Message, test.says) || !errors.Is(fault, context.DeadlineExceeded) {
				t.Errorf("%v; want a deadline that says %q", fault, test.says)
			}
		})
	}
}

func TestMemoryThatEarlierCasesTookDoesNotCount(t *testing.T) {
	program := python(t, lang.Limits{Time: time.Minute, Memory: 100 << 20},
		"kept.append(b'x' * (60 << 20))", "time.sleep(1000 * (len(kept) - 1))", "return len(kept)")
	wantAnswer(t, program, "1", 1)
	wantAnswer(t, program, "1", 1)
}
