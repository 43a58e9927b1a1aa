package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// gateModule is where each gate script starts, unless it brings its own files of these names.
var gateModule = map[string]string{
	"go.mod": "module example.com/m\n\ngo 1.24\n",
	"sum.go": `package m

func Sum(x uint64) uint64 {
	for i := range uint64(rounds) {
		x = x*31 + i
	}
	return x
}
`,
	"rounds.go": "package m\n\nconst rounds = 1000\n",
	"sum_test.go": `package m

import "testing"

var sink uint64

func BenchmarkSum(b *testing.B) {
	for b.Loop() {
		sink = Sum(sink)
	}
}
`,
}

func TestGateScripts(t *testing.T) { runGateScripts(t, "testdata/gate") }

// runGateScripts uses real git and Go.
func runGateScripts(t *testing.T, dir string) {
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	params := scriptParams(dir)
	params.Setup = func(env *testscript.Env) error {
		env.Vars = append(env.Vars, "GOCACHE="+strings.TrimSpace(string(cache)), "GOPROXY=off", "GOFLAGS=-buildvcs=false",
			"GOPATH="+filepath.Join(env.WorkDir, "gopath"), "GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES="+env.WorkDir,
			"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
			"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
		return nil
	}
	// "module DIR" adds the files of gateModule that DIR lacks.
	params.Cmds["module"] = func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(os.MkdirAll(ts.MkAbs(args[0]), 0o777))
		for name, text := range gateModule {
			path := ts.MkAbs(filepath.Join(args[0], name))
			if _, err := os.Stat(path); err != nil {
				ts.Check(os.WriteFile(path, []byte(text), 0o666))
			}
		}
	}
	// "commit" commits the current folder, making it a repository if need be.
	params.Cmds["commit"] = func(ts *testscript.TestScript, _ bool, _ []string) {
		ts.Check(ts.Exec("git", "init", "--initial-branch=main"))
		ts.Check(ts.Exec("git", "add", "."))
		ts.Check(ts.Exec("git", "commit", "--allow-empty", "-m", "Change"))
	}
	testscript.Run(t, params)
}
