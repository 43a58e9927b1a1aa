package benchfile

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const clean = "pkg: a\n" +
	"cpu: Some CPU\n" +
	"Unit states/op assume=exact\n" +
	"BenchmarkX/n=1-2   \t     100\t  2000000000 ns/op\t 7 states/op\n" +
	"BenchmarkX/n=1-2   \t     200\t           0 ns/op\t 7 states/op\n" +
	"PASS\n"

func mustParse(t *testing.T, text string) *File {
	t.Helper()
	file, err := Parse("f", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func summary(file *File) string {
	var lines []string
	for _, b := range file.Benchmarks {
		lines = append(lines, fmt.Sprint(b.Package, "|", b.Name, "|", b.Config["cpu"], "|", b.Samples))
	}
	return strings.Join(lines, "\n")
}

func event(pkg, output string) string {
	line, _ := json.Marshal(map[string]string{"Action": "output", "Package": pkg, "Output": output})
	return string(line) + "\n"
}

func TestEveryFormGivesTheSameResults(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	var events strings.Builder
	for _, piece := range strings.SplitAfter(clean, "\t") {
		events.WriteString(event("a", piece) + event("b", "noise"))
	}
	long := strings.Repeat("x", 200_000)
	eachLine := func(prefix string) string { return prefix + strings.ReplaceAll(clean, "\n", "\n"+prefix) }
	for name, text := range map[string]string{
		"clean":             clean,
		"byte-order mark":   "\uFEFF" + clean,
		"CRLF":              strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":            utf16,
		"JSON":              "go: downloading x\n" + events.String(),
		"long line":         long + "\nkey: " + long + "\n" + clean,
		"log inside result": strings.ReplaceAll(clean, "-2   \t", "-2   \t"+long+"\nmore 12 lines\n"),
		"log with no end":   strings.ReplaceAll(clean, "-2   \t", "-2   \t"+long),
		"log before name":   strings.ReplaceAll(clean, "BenchmarkX", "loading...BenchmarkX"),
		"verbose":           "BenchmarkX\nBenchmarkX/n=1\n" + clean,
		"lookalike logs":    "Benchmarking 3 things\nUnit tests ok\npanic: recovered\nFAIL is a word\n" + clean,
		"commented out":     "# BenchmarkY \t 1\t 5 ns/op\n" + clean,
		"spaces for tabs":   strings.ReplaceAll(clean, "\t", "  "),
		"indented":          eachLine("    "),
		"colours":           eachLine("\x1b[32m"),
		"CI timestamps":     eachLine("2026-01-02T03:04:05.6789012Z "),
	} {
		file := mustParse(t, text)
		want := "a|X/n=1-2|Some CPU|map[sec/op:[2 0] states/op:[7 7]]"
		if got := summary(file); got != want {
			t.Errorf("%s: got %s", name, got)
		}
		if file.Failure != nil || file.Warnings != nil || file.Units.Get("states/op", "assume") == nil {
			t.Errorf("%s: failure %v, warnings %v, units %v", name, file.Failure, file.Warnings, file.Units)
		}
	}
}

func TestPackagesAndMachinesStayApart(t *testing.T) {
	const result = "BenchmarkX 1 5 B/op\n"
	file := mustParse(t, event("a", result)+event("b", result)+event("a", result)+event("a", "cpu: c\n"+result))
	want := "a|X||map[B/op:[5 5]]\nb|X||map[B/op:[5]]\na|X|c|map[B/op:[5]]"
	if got := summary(file); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestFailedRuns(t *testing.T) {
	for tail, want := range map[string]string{
		"--- FAIL: BenchmarkY\nFAIL\n":             "--- FAIL: BenchmarkY",
		"BenchmarkY-2 \t--- FAIL: BenchmarkY-2\n":  "--- FAIL: BenchmarkY-2",
		"BenchmarkY-2 \tpanic: boom\n":             "panic: boom",
		"signal: killed\nFAIL\tb\t1.2s\n":          "signal: killed",
		"FAIL\tb [build failed]\nPASS\n":           "FAIL\tb [build failed]",
		"BenchmarkY-2 \t":                          "BenchmarkY-2 was cut off",
		`{"Action":"fail","Package":"b"}`:          "FAIL b",
		event("b", "BenchmarkY-2 \t     100\t 12"): "BenchmarkY-2 was cut off",
	} {
		want = fmt.Sprintf("f:7: shows a failed run: %q", want)
		if got := fmt.Sprint(mustParse(t, clean+tail).Failure); got != want {
			t.Errorf("%q: got %s, want %s", tail, got, want)
		}
	}
}

func TestUnusableLinesAreNamed(t *testing.T) {
	file := mustParse(t, "log\nBenchmarkX 1 NaN ns/op 3 B/op\nBenchmarkX 1 2,5 ns/op\nBenchmarkX 1 1.2.3 ns/op\n")
	got := strings.Join(file.Warnings, "\n")
	for _, want := range []string{"f:2: NaN sec/op is not", "f:3: not a whole", "f:4: parsing measurement"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
	if got := summary(file); got != "|X||map[B/op:[3]]" {
		t.Errorf("got %s", got)
	}
}
