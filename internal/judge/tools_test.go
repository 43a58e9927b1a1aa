//go:build tools

package judge

import "testing"

func TestToolsSamples(t *testing.T) { testSamples(t, "Go", "Java", "C++") }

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
