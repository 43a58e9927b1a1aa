//go:build tools

package solvebench

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

const example = "examples/houserobber"

// The example is a module of its own, so it builds only if all that it needs is exported.
func TestToolsTheExampleHasEveryCommand(t *testing.T) {
	bin := t.TempDir()
	for _, args := range [][]string{{"build", "-o", bin, "."}, {"test", "-vet=off", "."}} {
		cmd := exec.Command("go", args...)
		cmd.Dir = example
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("go %s: %v\n%s", args[0], err, out)
		}
	}
	testscript.Run(t, testscript.Params{Dir: example + "/testdata", RequireExplicitExec: true, Setup: func(env *testscript.Env) error {
		env.Setenv("PATH", bin+string(filepath.ListSeparator)+env.Getenv("PATH"))
		cache, err := exec.Command("go", "env", "GOCACHE").Output() // the judge compiles a solution
		env.Setenv("GOCACHE", string(bytes.TrimSpace(cache)))
		return err
	}})
}

func TestToolsTheManualShowsTheWholeExample(t *testing.T) {
	source, err := os.ReadFile(example + "/main.go")
	if lines := bytes.Count(source, []byte("\n")); err != nil || lines >= 80 {
		t.Errorf("the smallest problem takes %d lines: %v", lines, err)
	}
	if manual, _ := os.ReadFile("docs/extending.md"); !bytes.Contains(manual, source) {
		t.Errorf("docs/extending.md does not show %s/main.go as it is", example)
	}
}
