// Package langtest helps tests that run solutions through the real compilers.
package langtest

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/solvebench/internal/base/testenv"
	"example.com/solvebench/internal/judge/lang"
)

// Require skips a test if the compiler for a file is missing, or fails it where
// SOLVEBENCH_REQUIRE_TOOLS is set.
func Require(t testing.TB, name string) {
	t.Helper()
	language := lang.Of(name)
	if _, err := language.FindTool(); err != nil {
		testenv.Missing(t, err.Error())
	}
	if language.Name == "TypeScript" {
		testenv.Program(t, "tsc")
	}
}

// Save writes a solution to a temporary folder and returns its path, if it can be compiled here.
func Save(t testing.TB, name, source string) string {
	t.Helper()
	Require(t, name)
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// Samples returns the solutions in a txtar archive.
func Samples(t testing.TB, path string) []txtar.File {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return archive.Files
}
