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
	for _, c := range sampleChanges {
		edited, err := c.apply(string(source))
		if err == nil {
			_, err = format.Source([]byte(edited))
		}
		if err != nil {
			t.Errorf("%s %s: %v", c.kind, c.name, err)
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
	path, sample, o := filepath.Join(t.TempDir(), "log"), subjects[0], options{harmless: 4, slowdowns: 3}
	for _, b := range sample.remaining(o, nil, quiet)[1:4] {
		done := trial{
			Version: logVersion, Subject: sample.name, Condition: quiet, Kind: b.kind, Change: b.name,
			Gate: b.slows != "", Recipe: &recipeAlarms{Benchstat: true}, NoVerdict: true, Timed: 4, Undecided: 1,
		}
		if err := appendLog(t.Context(), path, done); err != nil {
			t.Fatal(err)
		}
	}
	done, err := readLog(path)
	if err != nil {
		t.Fatal(err)
	}
	for condition, want := range map[string]int{quiet: 10, busy: 13} {
		if left := len(sample.remaining(o, done, condition)); left != want {
			t.Errorf("%d %s trials remain, want %d", left, condition, want)
		}
	}
	for _, want := range []string{
		"| sample | harmless edits | quiet | 2 | 0 | 2 |  | 8 | 2 |", "| sample | 3% more iterations | quiet | 1 | 1 |",
		"| harmless edits | quiet | 2 | 0 | 2 | 0 |",
	} {
		if got := summarise(done); !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestPlantedChangesAreGo(t *testing.T) {
	const signature = "func F(x int) int {"
	for _, c := range plantedIn(signature, "F(x)", "F") {
		edited, err := c.apply("package p\n" + signature + "\nreturn x\n}")
		if err == nil {
			_, err = format.Source([]byte(edited))
		}
		if err != nil {
			t.Errorf("%s: %v", c.kind, err)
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
