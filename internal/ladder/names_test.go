package ladder

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/internal/base/benchfile"
)

// parse reads a file with one sample under each of the names.
func parse(t *testing.T, names string) *benchfile.File {
	t.Helper()
	var text strings.Builder
	for name := range strings.FieldsSeq(names) {
		fmt.Fprintf(&text, "Benchmark%s 1 100 ns/op\n", name)
	}
	return parseText(t, text.String())
}

func parseText(t *testing.T, text string) *benchfile.File {
	t.Helper()
	file, err := benchfile.Parse("bench.txt", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// outline writes each ladder as "name: versions @ sizes or inputs", with a bar between its series.
func outline(report *Report) (lines []string) {
	for _, l := range report.Ladders {
		var series []string
		for _, s := range l.Series {
			var inputs []string
			for _, in := range s.Inputs {
				if s.sized() {
					inputs = append(inputs, fmt.Sprint(in.Size))
				} else {
					inputs = append(inputs, in.label())
				}
			}
			series = append(series, s.prefix()+strings.Join(inputs, " "))
		}
		lines = append(lines, l.Name+": "+strings.Join(l.Versions, " ")+" @ "+strings.Join(series, " | "))
	}
	return lines
}

func TestNamesAsPeopleWriteThem(t *testing.T) {
	for _, c := range []struct{ names, versions, want string }{
		{names: "X/impl=a/n=10-8 X/impl=b/n=10-8 X/impl=a/n=100-8", want: "X: a b @ 10 100"},
		{names: "X/a/n=100-2 X/a/n=10-2 X/b/n=100-2 X/b/n=10-2", want: "X: a b @ 10 100"},
		{names: "X/size=1k/a X/size=1k/b X/size=10k/a X/size=10k/b", want: "X: a b @ 1000 10000"},
		{names: "X/v1/64B X/v2/64B X/v1/1KB X/v2/1KB", want: "X: v1 v2 @ 64 1024"},
		{names: "X/size-10/a X/size-10/b X/size-20/a X/size-20/b", want: "X: a b @ 10 20"},
		{names: "X/a/size-10 X/b/size-10 X/a/size-20 X/b/size-20", want: "X: a b @ 10 20"},
		{names: "X/a-10-4 X/b-10-4 X/a-100-4 X/b-100-4", want: "X: a b @ 10 100"},
		{names: "X/n=8/impl=dp-1 X/n=8/impl=dp-2 X/n=8/impl=naive", want: "X: dp-1 dp-2 naive @ n=8"},
		{names: "Scan/10-8 Scan/100-8 Seen/10-8 Seen/100-8", want: "Benchmarks: Scan Seen @ 10 100"},
		{names: "Scan10-8 Scan1000-8 Seen10-8 Seen1000-8", want: "Benchmarks: Scan Seen @ 10 1000"},
		{names: "32_1 32_2 128_1 128_2", want: "Benchmarks: 32 128 @ 1 2"},
		{names: "_X/small/a _X/small/b _X/large/a _X/large/b", want: "X: a b @ small large"},
		{names: "X/scan X/sorted", want: "X: scan sorted @ all"},
		{names: "A/sorted A/random B/sorted B/random", want: "Benchmarks: A B @ sorted random"},
		{names: "ParseV1-8 ParseV2-8", want: "Parse: ParseV1 ParseV2 @ all"},
		{names: "SumLoop SumSIMD SortQuick SortMerge", want: "Sum: SumLoop SumSIMD @ all; Sort: SortQuick SortMerge @ all"},
		{names: "X/a X/a-4 X/b X/b-4", want: "X, GOMAXPROCS=1: a b @ all; X, GOMAXPROCS=4: a b @ all"},
		{names: "X/impl=b/n=9 X/impl=a/n=1 X/impl=b/n=1", want: "X: a b @ 1 9"},
		{
			names: "X/a/sorted/n=1 X/a/sorted/n=9 X/a/random/n=1 X/a/random/n=9 X/b/sorted/n=1 X/b/random/n=9",
			want:  "X: a b @ sorted, 1 9 | random, 1 9",
		},
		{
			names:    "A/sorted/1 A/sorted/9 A/random/1 B/sorted/1 B/sorted/9 B/random/1 C/sorted/1",
			versions: "BenchmarkB A", want: "Benchmarks: B A @ sorted, 1 9 | random/1",
		},
		{
			names:    "TrivialB58Encode FastB58Encode TrivialB58Decode FastB58Decode FasterB58Decode",
			versions: "Trivial Fast", want: "B58Encode: Trivial Fast @ all; B58Decode: Trivial Fast @ all",
		},
		{names: "AllGlobMatch AllRegexpMatch Parse_Glob Parse_Regexp", versions: "Glob Regexp", want: "AllMatch: Glob Regexp @ all; Parse: Glob Regexp @ all"},
		{names: "Scan ScanFast Sort", versions: "Scan Sort", want: "Benchmarks: Scan Sort @ all"},
		{
			names: "Solve/game=g/input=random-n5/impl=a Solve/game=g/input=random-n50/impl=a Solve/game=g/input=zigzag-n7/impl=b " +
				"Table/game=g/input=table-m4/impl=all",
			want: "g: a b @ random, 5 50 | zigzag-n7; g Table: all @ table-m4",
		},
	} {
		report, err := Analyse(Run{Results: parse(t, c.names), Versions: strings.Fields(c.versions)})
		if err != nil {
			t.Errorf("%s: %v", c.names, err)
		} else if got := strings.Join(outline(report), "; "); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.names, got, c.want)
		}
	}
}

func TestPackagesAndMachinesAreNeverCompared(t *testing.T) {
	const pair = "BenchmarkX/a 1 1 ns/op\nBenchmarkX/b 1 2 ns/op\n"
	report, err := Analyse(Run{Results: parseText(t, "pkg: p\ncpu: old\n"+pair+"cpu: new\n"+pair+"pkg: q\n"+pair)})
	want := []string{"X, p, old: a b @ all", "X, p, new: a b @ all", "X, q: a b @ all"}
	if err != nil || !slices.Equal(outline(report), want) {
		t.Errorf("got %q, %v", outline(report), err)
	}
}

func TestFilesThatHoldNoLadder(t *testing.T) {
	for want, run := range map[string]Run{
		"has no benchmark times":         {Results: parseText(t, "PASS\n")},
		`no timed benchmark with "c"`:    {Results: parse(t, "X/a X/b"), Versions: []string{"a", "c"}},
		"17 versions, and the limit is ": {Results: parse(t, "A B C D E F G H I J K L M N O P Q")},
	} {
		if _, err := Analyse(run); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
