package lang_test

import (
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/predictwinner"
	"example.com/solvebench/internal/judge/lang"
)

func TestAFileAsWindowsOrAWebPageLeavesIt(t *testing.T) {
	source := "class Solution:\r\n\u00A0 \u00A0 def predictTheWinner(self, nums):\u200B\r\n\u00A0 \u00A0 \u00A0 \u00A0 return True"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(source)
	for _, saved := range []string{"\uFEFF" + source + " # caf\xe9", utf16} {
		wantAnswer(t, compile(t, predictwinner.Game(), "saved.py", saved, lang.DefaultLimits()), "true", 5)
	}
}

func TestAPythonValueOfTheWrongTypeIsNoAnswer(t *testing.T) {
	program := compile(t, predictwinner.Game(), "types.py",
		"def predictTheWinner(nums): return [None, 'true', [True], 0, 2][nums[0]]", lang.DefaultLimits())
	for i, want := range []impl.Answer{"None", "'true'", "[True]", "false", "true"} {
		wantAnswer(t, program, want, int64(i))
	}
}
