package lang_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/predictwinner"
	"example.com/solvebench/internal/judge/lang"
	"example.com/solvebench/internal/judge/lang/langtest"
)

func TestForms(t *testing.T) { testForms(t, "Python") }

func testForms(t *testing.T, languages ...string) {
	for _, file := range langtest.Samples(t, "testdata/forms.txtar") {
		if !slices.Contains(languages, lang.Language(file.Name)) {
			continue
		}
		t.Run(file.Name, func(t *testing.T) {
			t.Parallel()
			var reply lang.Reply
			path := langtest.Save(t, file.Name, string(file.Data))
			program, err := lang.Compile(t.Context(), predictwinner.Game(), path, lang.DefaultLimits())
			if err == nil {
				defer program.Close()
				reply, err = program.Call(t.Context(), impl.Input{5}, 1)
			}
			first, _, _ := strings.Cut(string(file.Data), "\n")
			_, want, refused := strings.Cut(first, "refused: ")
			if _, unusable := errors.AsType[*lang.Unusable](err); refused && !(unusable && strings.Contains(err.Error(), want)) {
				t.Errorf("got %v; want a refusal with %q", err, want)
			}
			if !refused && reply.Answer != "true" {
				t.Errorf("got %q, %v", reply.Answer, err)
			}
		})
	}
}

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
