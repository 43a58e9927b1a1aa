// Package testenv decides what a test does when the machine lacks something that it needs. On a
// developer's machine the test is skipped, with a line that `make test` prints. Where
// SOLVEBENCH_REQUIRE_TOOLS is set, as in CI, it fails, so that a green run has left nothing out.
// It also makes small git repositories for tests.
package testenv

import (
	"os"
	"os/exec"
	"testing"

	"golang.org/x/tools/txtar"
)

// ToolsRequired reports whether a missing tool is a failure.
func ToolsRequired() bool { return os.Getenv("SOLVEBENCH_REQUIRE_TOOLS") != "" }

// Missing ends a test that cannot run here. The reason says what is missing.
func Missing(t testing.TB, reason string) {
	t.Helper()
	if ToolsRequired() {
		t.Fatalf("SOLVEBENCH_REQUIRE_TOOLS is set, but %s", reason)
	}
	t.Skip("skipped:", reason)
}

// Program returns the path of the first of the named programs that is installed.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, "there is no "+names[0]+" on PATH")
	return ""
}

// Archive returns the files of a txtar archive.
func Archive(t testing.TB, path string) []txtar.File {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return archive.Files
}
