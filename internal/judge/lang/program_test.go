package lang_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/stonegame2"
	"example.com/solvebench/internal/base/testenv"
	"example.com/solvebench/internal/judge/lang"
)

// require skips a test if the tools for a file are missing.
func require(t *testing.T, name string) {
	t.Helper()
	if _, err := lang.Of(name).FindTool(); err != nil {
		testenv.Missing(t, err.Error())
	}
	if filepath.Ext(name) == ".ts" {
		testenv.Program(t, "tsc")
	}
}

// save writes a solution to a temporary folder, and returns its path.
func save(t *testing.T, name, source string) string {
	t.Helper()
	require(t, name)
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func compile(t *testing.T, game impl.Game, name, source string, limits lang.Limits) *lang.Program {
	t.Helper()
	program, err := lang.Compile(t.Context(), game, save(t, name, source), lang.Of(name), limits)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(program.Close)
	return program
}

func wantAnswer(t *testing.T, program *lang.Program, want impl.Answer, in ...int64) {
	t.Helper()
	if reply, err := program.Call(t.Context(), in, 1); err != nil || reply.Answer != want {
		t.Errorf("%v gave %q, %v; want %s", in, reply.Answer, err, want)
	}
}

func wantFault(t *testing.T, program *lang.Program, kind lang.Kind, in ...int64) *lang.Fault {
	t.Helper()
	reply, err := program.Call(t.Context(), in, 1)
	fault, ok := errors.AsType[*lang.Fault](err)
	if !ok || fault.Kind != kind {
		t.Fatalf("%v gave %q, %v; want a fault of kind %s", in, reply.Answer, err, kind)
	}
	return fault
}

func TestNothingIsLeftLyingAround(t *testing.T) {
	good := save(t, "good.py", "import tempfile\ndef stoneGameII(piles):\n    open('notes', 'w'), tempfile.mkdtemp()\n    return 1")
	bad := save(t, "bad.py", "def (")
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	t.Setenv("TMP", temporary)
	if _, err := lang.Compile(t.Context(), stonegame2.Game(), bad, lang.Of(bad), lang.DefaultLimits()); err == nil {
		t.Error("bad.py compiled")
	}
	program, err := lang.Compile(t.Context(), stonegame2.Game(), good, lang.Of(good), lang.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	wantAnswer(t, program, "1", 1)
	program.Close()
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestAMissingCompilerSaysWhatToInstall(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for name, want := range map[string]string{"a.go": "install Go", "a.py": "install Python 3", "a.JAVA": "install a JDK", "a.cc": "install g++", "a.rs": "install Rust",
		"a.js": "install Node.js", "a.ts": "install Node.js", "a.py2": "install Python 2"} {
		if _, err := lang.Of(name).FindTool(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v; want %q", name, err, want)
		}
	}
}
