//go:build unix

package lang_test

import (
	"strings"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/nim"
	"example.com/solvebench/internal/judge/lang"
)

// plantVariables sets one that a toolchain needs, and secrets beside it.
func plantVariables(t *testing.T) {
	t.Setenv("JAVA_HOME", "needed")
	for _, name := range []string{"GITHUB_TOKEN", "CARGO_REGISTRY_TOKEN", "MISE_GITHUB_TOKEN", "NODE_AUTH_TOKEN", "GOPROXY", "SSH_AUTH_SOCK"} {
		t.Setenv(name, "planted")
	}
}

func checkEnvironment(t *testing.T, of, printed string) {
	t.Helper()
	if strings.Contains(printed, "planted") || !strings.Contains(printed, "needed") {
		t.Errorf("%s has the environment:\n%s", of, printed)
	}
}

func TestASolutionInheritsOnlyWhatToolchainsNeed(t *testing.T) {
	plantVariables(t)
	for name, program := range map[string]*lang.Program{
		"a command": command(t, "read line; env >&2; echo true"),
		"a file":    compile(t, nim.Game(), "a.py", "import os\ndef canWinNim(n): return print(os.environ) or True", lang.DefaultLimits()),
	} {
		if _, err := program.Call(t.Context(), impl.Input{1}, 1); err != nil {
			t.Fatal(err)
		}
		checkEnvironment(t, name, program.Printed())
	}
}

func TestACompilerInheritsOnlyWhatToolchainsNeed(t *testing.T) {
	plantVariables(t)
	const printsEnvironment = "echo $(export -p); exit 1"
	for tool, name := range map[string]string{"rustc": "a.rs", "python3": "a.py", "javac": "a.java", "g++": "a.cpp"} {
		_, err := compileWith(t, map[string]string{tool: printsEnvironment}, name, "bool canWinNim(int n) {}")
		if err == nil {
			t.Fatalf("%s compiled %s", tool, name)
		}
		checkEnvironment(t, tool, err.Error())
	}
}
