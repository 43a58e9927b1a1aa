//go:build unix

package lang_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/solvebench/impl/nim"
	"example.com/solvebench/internal/judge/lang"
)

// compileWith compiles a solution of Nim on a machine whose only programs are the given scripts.
func compileWith(t *testing.T, scripts map[string]string, name, source string) (*lang.Program, error) {
	t.Helper()
	dir := t.TempDir()
	for program, script := range scripts {
		os.WriteFile(filepath.Join(dir, program), []byte("#!/bin/sh\n"+script+"\n"), 0o755)
	}
	t.Setenv("PATH", dir)
	path := filepath.Join(dir, name)
	os.WriteFile(path, []byte(source), 0o644)
	program, err := lang.Compile(t.Context(), nim.Game(), path, lang.Of(name), lang.DefaultLimits())
	if err == nil {
		t.Cleanup(program.Close)
	}
	return program, err
}

func TestAFittingToolchainIsUsedOrNamed(t *testing.T) {
	const (
		explicitThis = "struct Solution { bool canWinNim(int n) { return [](this auto&& self, int k) { return k % 4; }(n); } };"
		oldCompiler  = `echo "users_solution.cpp:1:54: error: expected identifier before 'this'"; exit 1`
		three        = "echo interpreter python3; echo major 3; echo minor 9;"
		two          = "echo interpreter python2; echo major 2; echo minor 7"
		usesXrange   = three + "echo old xrange on line 4"
		refuses      = three + "echo 'error users_solution.py:1: SyntaxError: invalid syntax'"
	)
	type tools = map[string]string
	for _, test := range []struct {
		tools              tools
		name, source       string
		refusal, elseNotes string
	}{
		{tools{"g++": oldCompiler}, "a.cpp", explicitThis, "explicit this parameter, which g++ here is too old for; install g++ 14 or clang++ 18", ""},
		{tools{"g++": oldCompiler, "g++-13": oldCompiler}, "a.cpp", explicitThis, "install g++ 14", ""},
		{tools{"g++": oldCompiler, "g++-13": oldCompiler, "g++-14": "exit 0"}, "a.cpp", explicitThis, "", "compiled by g++-14, since g++ refuses it"},
		{tools{"g++": oldCompiler, "clang++": "exit 0"}, "a.cpp", explicitThis, "", "compiled by clang++, since g++ refuses it"},
		{tools{"g++": oldCompiler}, "a.cpp", "bool canWinNim(int n) { return this; }", "does not compile:\na.cpp:1:54", ""},
		{tools{"python3": usesXrange}, "a.py", "", "it uses xrange on line 4, which only Python 2 has; install Python 2", ""},
		{tools{"python3": usesXrange, "python": three, "python2": "exit 127"}, "a.py", "", "install Python 2", ""},
		{tools{"python3": usesXrange, "python2": two}, "a.py", "", "", "run by Python 2, since it uses xrange"},
		{tools{"python3": usesXrange + "; echo modern True", "python2": two}, "a.py", "", "", ""},
		{tools{"python3": refuses}, "a.py", "print 'a'", "its syntax is that of Python 2; install Python 2", ""},
		{tools{"python3": refuses, "python": two}, "a.py", "print 'a'", "", "run by Python 2"},
		{tools{"python3": refuses, "python3.12": "echo major 3; echo minor 12"}, "a.py", "match n:", "", "run by Python 3.12"},
		{tools{"python3": three, "python2": two}, "a.py", "# @lc app=leetcode id=292 lang=python\n", "", "its header says Python 2"},
		{tools{"python3": three, "python2": two}, "a.py", "# @lc app=leetcode id=292 lang=python3\n", "", ""},
		{tools{"python3": three + "echo new pairwise, which came with Python 3.10"}, "a.py", "", "uses pairwise, which came with Python 3.10; install", ""},
		{tools{"python": two}, "a.py", "", "no working Python 3.8 or later", ""},
		{tools{"node": "exit 1"}, "a.ts", "function canWinNim(n: number) {}", "install TypeScript", ""},
		{tools{"rustc": "echo error: no default toolchain; exit 1"}, "a.rs", "fn can_win_nim(n: i32) {}", "rustc does not work here", ""},
	} {
		program, err := compileWith(t, test.tools, test.name, test.source)
		if _, unusable := errors.AsType[*lang.Unusable](err); test.refusal != "" || err != nil {
			if !unusable || test.refusal == "" || !strings.Contains(err.Error(), test.refusal) {
				t.Errorf("%q with %v: got %v; want a refusal with %q", test.source, test.tools, err, test.refusal)
			}
		} else if notes := strings.Join(program.Notes, "\n"); !strings.Contains(notes, test.elseNotes) || (notes == "") != (test.elseNotes == "") {
			t.Errorf("%q with %v: the notes are %q; want %q", test.source, test.tools, notes, test.elseNotes)
		}
	}
}

func TestClassesThatWereNotJudgedAreNamed(t *testing.T) {
	const method = " { boolean canWinNim(int n) { if (n > 0) { return canWinNim(0); } return true; } }"
	for source, want := range map[string]string{
		"class A" + method + " class Solution" + method + " class Helper {}":          "only class Solution was judged, not A",
		"class Outer { static class First" + method + " class Second" + method + " }": "only class First was judged, not Second",
		"class Nim" + method + " class Main { void main() { if (canWinNim(1)) {} } }": "",
	} {
		program, err := compileWith(t, map[string]string{"javac": "exit 0"}, "a.java", source)
		if err != nil || strings.Join(program.Notes, "") != want {
			t.Errorf("%s: got %+v, %v; want %q", source, program, err, want)
		}
	}
}
