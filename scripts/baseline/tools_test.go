//go:build tools

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestToolsASavedBaselineIsComparedInTurnsOrElseUnpaired(t *testing.T) {
	dir := t.TempDir()
	printed := func(command string) string {
		t.Helper()
		out, _ := os.Create(filepath.Join(t.TempDir(), "stdout"))
		defer func(stdout *os.File) { os.Stdout = stdout; out.Close() }(os.Stdout)
		os.Stdout = out
		if err := run(t.Context(), []string{command, "-dir", dir, "-game", "predict-the-winner", "-impl", "naive",
			"-input", "random-n7", "-benchtime", "1ms", "-budget", "1s"}); err != nil {
			t.Fatal(err)
		}
		text, _ := os.ReadFile(out.Name())
		return string(text)
	}
	printed("save")
	for _, paired := range []bool{true, false} {
		text := printed("compare")
		line, table := strings.Index(text, "right; "), strings.Index(text, "states/op")
		if !strings.HasPrefix(text, "Verified: 1 solver") || line < 0 || table < line || strings.Contains(text, "; unpaired") == paired {
			t.Errorf("paired %t:\n%s", paired, text)
		}
		os.Remove(store{dir}.binary())
	}
}
