package testbin

import "testing"

func TestOnlyADeclarationIsABenchmark(t *testing.T) {
	for source, want := range map[string]bool{
		"package m; func /* why */ BenchmarkA(b *testing.B) {}": true,
		"package m; const s = `\nfunc BenchmarkA()`":            false,
		"package m\n// func BenchmarkA()":                       false,
	} {
		if got := declaresBenchmark([]byte(source)); got != want {
			t.Errorf("%q: got %v", source, got)
		}
	}
}
