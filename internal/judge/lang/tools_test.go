//go:build tools

package lang_test

import (
	"testing"

	"example.com/solvebench/internal/judge/lang"
)

func TestToolsForms(t *testing.T) { testForms(t, "Java", "C++") }

func TestToolsEndlessRecursionIsACrashOnItsLine(t *testing.T) {
	eachLanguage(t, lang.DefaultLimits(), func(t *testing.T, program *lang.Program, source string) {
		if fault := wantFault(t, program, lang.Crash, recurseForever); fault.Line != lineOf(source, "recursion") {
			t.Errorf("%v; want line %d", fault, lineOf(source, "recursion"))
		}
	})
}
