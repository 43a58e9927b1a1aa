package benchfile

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

func TestWrittenResultsReadBack(t *testing.T) {
	var text bytes.Buffer
	w := NewWriter(&text)
	w.Config("pkg", "m")
	w.Comment("two\nlines")
	w.Result("BenchmarkA", 3, Nanoseconds(12.5), Count(int64(123456789012), States))
	w.Result("BenchmarkB-2", 1, Values(map[string]float64{Allocs: 2, Throughput: 5e6, Bytes: 64, Time: 2e-6})...)
	want := "pkg: m\n# two lines\nBenchmarkA\t3\t12.500 ns/op\t123456789012 states/op\n" +
		"BenchmarkB-2\t1\t2000 ns/op\t5 MB/s\t64 B/op\t2 allocs/op\n"
	if text.String() != want {
		t.Fatalf("wrote %q", &text)
	}
	file, err := Parse("f", []byte(want))
	if err != nil || len(file.Benchmarks) != 2 || file.Benchmarks[0].Samples[States][0] != 123456789012 {
		t.Fatalf("read back %+v, %v", file, err)
	}
}

func TestSolverNames(t *testing.T) {
	for name, want := range map[string]SolverName{
		"Solve/game=nim/input=n-10/impl=dp-2":           {"Solve", "nim", "n-10", "dp-2", 0},
		"Solve/game=nim/input=n10/impl=dp/threads=4-16": {"Solve", "nim", "n10", "dp", 4},
		"Solve/game=nim/impl=dp":                        {},
		"Solve/game=/input=n10/impl=dp":                 {},
		"Solve":                                         {},
	} {
		got, ok := ParseSolverName(name)
		if got != want || ok != (want != SolverName{}) || ok && !strings.HasPrefix(name, got.String()) {
			t.Errorf("%s: got %+v, %v", name, got, ok)
		}
	}
}

func TestMedianLeavesItsArgument(t *testing.T) {
	values := []float64{9, 1, 4, 2}
	if got := Median(values); got != 3 || !slices.Equal(values, []float64{9, 1, 4, 2}) || Spread(values) != "" {
		t.Errorf("median %v of %v, spread %q", got, values, Spread(values))
	}
}
