//go:build tools

package foreign_test

import (
	"testing"

	"example.com/solvebench/internal/foreign"
)

func TestToolsForms(t *testing.T) { testForms(t, "Java", "C++") }

func TestToolsEndlessRecursionIsACrashOnItsLine(t *testing.T) {
	eachLanguage(t, foreign.DefaultLimits(), func(t *testing.T, program *foreign.Program, source string) {
		if fault := wantFault(t, program, foreign.Crash, recurseForever); fault.Line != lineOf(source, "recursion") {
			t.Errorf("%v; want line %d", fault, lineOf(source, "recursion"))
		}
	})
}
