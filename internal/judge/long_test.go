//go:build long

package judge

import "testing"

func TestLongSamples(t *testing.T) {
	judgeSamples(t, func(game, name string) bool { return !isEssential(game, name) })
}

func TestLongEveryLanguageIsTimed(t *testing.T) {
	checkTimed(t, "nim.go", "func canWinNim(n int) bool { return n%4 != 0 }")
	checkTimed(t, "nim.java", "class Solution { boolean canWinNim(int n) { return n % 4 != 0; } }")
	checkTimed(t, "nim.cpp", "struct Solution { bool canWinNim(int n) { return n % 4; } };")
	checkTimed(t, "nim.js", "var canWinNim = (n) => n % 4;")
	checkTimed(t, "nim.ts", "const canWinNim = (n: number): boolean => n % 4 > 0;")
	checkTimed(t, "nim.rs", "impl Solution { pub fn can_win_nim(n: i32) -> bool { n % 4 > 0 } }")
}

func checkTimed(t *testing.T, name, source string) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		checkSaved(t, judged(t, "nim", name, source, func(options *Options) { options.Repeatable = true }))
	})
}
