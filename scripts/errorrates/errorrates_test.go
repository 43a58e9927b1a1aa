package main

import (
	"go/format"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestEveryChangeFitsTheSample(t *testing.T) {
	source, err := os.ReadFile(filepath.Join("../..", sampleDir, "sample.go"))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range slices.Concat(harmlessEdits, slowdowns) {
		edited, err := c.apply(string(source))
		if err == nil {
			_, err = format.Source([]byte(edited))
		}
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		}
	}
}

func TestMemoryOrderIsSizedForTheMachine(t *testing.T) {
	for free, want := range map[int]int{7: 22, 23: 38} {
		rows, _, err := sizeMemoryOrder(func(rows int) (float64, error) { return float64(max(0, rows-free)), nil })
		if err != nil || rows != want {
			t.Errorf("with %d rows free: got %d, %v, want %d", free, rows, err, want)
		}
	}
	if _, _, err := sizeMemoryOrder(func(int) (float64, error) { return 1, nil }); err == nil {
		t.Error("a machine on which no order is slower must be refused")
	}
}

func TestALogResumesAndAddsUp(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	planned := schedule(4, 1)
	for _, c := range planned[:3] {
		done := trial{Version: logVersion, Condition: quiet, Change: c.name, Gate: c.slows != "", Benchstat: true}
		if err := appendLog(path, done); err != nil {
			t.Fatal(err)
		}
	}
	done, err := readLog(path)
	if err != nil {
		t.Fatal(err)
	}
	if q, b := len(remaining(planned, done, quiet)), len(remaining(planned, done, busy)); q != 4 || b != 7 {
		t.Errorf("%d quiet and %d busy trials remain", q, b)
	}
	for _, want := range []string{"| harmless edits | quiet | 2 | 0 | 2 | 0 |", "| 3% more iterations | quiet | 1 | 1 | 1 | 0 |"} {
		if got := summarise(done); !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestReadingBenchstat(t *testing.T) {
	const tables = `Slower-2   1.9µ ± 1%   2.0µ ± 1%  +3.01% (p=0.000 n=10)
Faster-2   1.9µ ± 1%   1.8µ ± 1%  -3.01% (p=0.000 n=10)
Same-2     1.9µ ± 1%   1.9µ ± 1%       ~ (p=0.912 n=10)
Zero       0.00 ± 0%   1.00 ± 0%       ? (p=0.000 n=10)
geomean    1.9µ        2.0µ       +1.00%
`
	var worse []string
	for _, row := range worseRow.FindAllStringSubmatch(tables, -1) {
		worse = append(worse, row[1])
	}
	if !slices.Equal(worse, []string{"Slower", "Zero"}) {
		t.Errorf("got %v", worse)
	}
}
