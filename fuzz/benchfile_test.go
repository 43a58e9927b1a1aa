package fuzz

import (
	"bytes"
	"math"
	"testing"

	"example.com/solvebench/internal/base/benchfile"
)

// FuzzBenchfile checks that no log, however odd, hides the result that follows it or yields a
// sample that statistics cannot use.
func FuzzBenchfile(f *testing.F) {
	f.Add([]byte("pkg: a\nUnit x/op assume=exact\nBenchmarkA-2 \t 10\t 1.5 ns/op\t 3 x/op\nPASS\n"))
	f.Add([]byte("BenchmarkA-2 \tlog\r\n 10\t NaN ns/op\r\n--- FAIL: BenchmarkA\r\n"))
	f.Add([]byte(`{"Action":"output","Package":"a","Output":"BenchmarkA \t 1\t 1e308 MB/s\n"}`))
	f.Fuzz(func(t *testing.T, log []byte) {
		text := bytes.Join([][]byte{[]byte("log"), log, []byte("BenchmarkLast 1 42 things/op\n")}, []byte("\n"))
		file, err := benchfile.Parse("fuzz", text)
		if err != nil {
			t.Fatal(err)
		}
		found := false
		for _, benchmark := range file.Benchmarks {
			for unit, samples := range benchmark.Samples {
				for _, value := range samples {
					if math.IsNaN(value) || math.IsInf(value, 0) {
						t.Errorf("%s has the sample %v %s", benchmark.Name, value, unit)
					}
					found = found || benchmark.Name == "Last" && unit == "things/op" && value == 42
				}
			}
		}
		if !found {
			t.Error("the result after the log was lost")
		}
	})
}
