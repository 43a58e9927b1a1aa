package gotest

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyADeclarationIsABenchmark(t *testing.T) {
	for source, want := range map[string]bool{
		"package m; func /* why */ BenchmarkA(b *testing.B) {}": true,
		"package m; const s = `\nfunc BenchmarkA()`":            false,
		"package m\n// func BenchmarkA()":                       false,
	} {
		path := filepath.Join(t.TempDir(), "m_test.go")
		os.WriteFile(path, []byte(source), 0o666)
		if got := len(benchmarksIn(path)) > 0; got != want {
			t.Errorf("%q: got %v", source, got)
		}
	}
}
