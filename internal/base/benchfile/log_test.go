package benchfile

import (
	"fmt"
	"strings"
	"testing"
)

const twoPackages = "goos: linux\ngoarch: amd64\npkg: m/a\ncpu: Some CPU\nUnit states/op assume=exact\n" +
	"BenchmarkX-2   \t     100\t  5 B/op\n" +
	"--- BENCH: BenchmarkX-2\n    x_test.go:5: usage:\n        cpu: 50%\n        FAIL\n        BenchmarkX-2 1 9 B/op\n" +
	"BenchmarkX-2   \tready\n\n     200\t  6 B/op\n" +
	"PASS\nok  \tm/a\t1.2s\n" +
	"goos: linux\ngoarch: amd64\npkg: m/b\ncpu: Some CPU\n" +
	"BenchmarkX-2   \t     300\t  7 B/op\n" +
	"PASS\nok  \tm/b\t1.2s\n"

const twoPackagesRead = "m/a|X-2|Some CPU|map[B/op:[5 6]]\nm/b|X-2|Some CPU|map[B/op:[7]]"

// logPrefixes give the prefix of line i, with clocks and counters that grow wider on the way.
var logPrefixes = map[string]func(i int) string{
	"none":           func(int) string { return "" },
	"GitHub Actions": func(i int) string { return fmt.Sprintf("2026-01-02T03:04:%02d.%07dZ ", i, i*7919) },
	"gh run view":    func(i int) string { return fmt.Sprintf("bench (1.26)\tRun go test\t2026-01-02T03:04:%02d.1Z ", i) },
	"GitLab": func(i int) string {
		return fmt.Sprintf("2026-05-14T11:19:%02d.000000Z 01%s", i, []string{"O ", "O ", "E ", "O+"}[i%4])
	},
	"Jenkins":        func(i int) string { return fmt.Sprintf("[2026-01-02T03:04:%02d.123Z] ", i) },
	"Jenkins, short": func(i int) string { return fmt.Sprintf("12:00:%02d  ", i) },
	"TeamCity":       func(i int) string { return fmt.Sprintf("[12:00:%02d]%c:\t [Step 2/3] ", i, "  W"[i%3]) },
	"Buildkite":      func(i int) string { return fmt.Sprintf("\x1b_bk;t=17000000%02d\x07", i) },
	"docker compose": func(int) string { return "\x1b[36mbench-1  | \x1b[0m" },
	"docker build":   func(i int) string { return fmt.Sprintf("#12 %.4g ", 0.5+float64(i)*1.7) },
	"kubectl":        func(int) string { return "[pod/bench-7f9c4/go] " },
	"Cloud Build":    func(int) string { return `Step #1 - "bench": ` },
	"Drone":          func(i int) string { return fmt.Sprintf("[bench:L%d:%ds] ", i, i/3) },
	"cat -n":         func(i int) string { return fmt.Sprintf("%6d\t", i+1) },
	"syslog": func(i int) string {
		return fmt.Sprintf("%s 23:59:%02d host go[12]: ", []string{"Jan 31", "Feb  1"}[min(i/9, 1)], i)
	},
	"a quotation": func(int) string { return "> " },
	"indented":    func(int) string { return "    " },
}

func prefixed(text string, prefix func(int) string) string {
	var out strings.Builder
	for i, line := range strings.Split(strings.TrimSuffix(text, "\n"), "\n") {
		out.WriteString(prefix(i) + line + "\n")
	}
	return out.String()
}

func TestEveryLineIsReadAlikeBehindAnyPrefix(t *testing.T) {
	for name, prefix := range logPrefixes {
		file := mustParse(t, "Starting the job\n"+prefixed(twoPackages, prefix))
		if got := summary(file); got != twoPackagesRead || file.Failure != nil || file.Warnings != nil || len(file.Units) != 1 {
			t.Errorf("%s: got\n%s\nfailure %v, warnings %v, units %v", name, got, file.Failure, file.Warnings, file.Units)
		}
		for _, failure := range []string{"--- FAIL: BenchmarkY", "FAIL", "FAIL\tm/c [build failed]", "panic: boom", "BenchmarkY-2 \t"} {
			if mustParse(t, prefixed(twoPackages+failure, prefix)).Failure == nil {
				t.Errorf("%s: missed %q", name, failure)
			}
		}
		var events strings.Builder
		for _, piece := range strings.SplitAfter(twoPackages, "\t") {
			events.WriteString(event("", piece))
		}
		if got := summary(mustParse(t, prefixed(events.String(), prefix))); got != twoPackagesRead {
			t.Errorf("%s, with -json: got\n%s", name, got)
		}
		filtered := mustParse(t, prefixed("pkg: a\nBenchmarkX 1 5 B/op\npkg: b\nBenchmarkX 1 6 B/op\nFAIL\n", prefix))
		if len(filtered.Benchmarks) != 2 || filtered.Benchmarks[0].Package != "a" || filtered.Failure == nil {
			t.Errorf("%s, without a header: got\n%s\nfailure %v", name, summary(filtered), filtered.Failure)
		}
	}
}

func TestContainersThatShareALogStayApart(t *testing.T) {
	var log strings.Builder
	for i, line := range []string{"goos: linux", "goarch: amd64", "pkg: p#", "BenchmarkX \tready", "   1\t # B/op", "BenchmarkX 2 # B/op"} {
		for _, replica := range []string{"1", "2"} {
			fmt.Fprintf(&log, "bench-%s  | 2026-01-02T03:04:0%d.5Z %s\n", replica, i, strings.ReplaceAll(line, "#", replica))
		}
	}
	if got := summary(mustParse(t, log.String())); got != "p1|X||map[B/op:[1 1]]\np2|X||map[B/op:[2 2]]" {
		t.Errorf("got\n%s", got)
	}
}

func TestACommentedRunStaysOut(t *testing.T) {
	if got := summary(mustParse(t, prefixed(twoPackages, func(int) string { return "# " })+twoPackages)); got != twoPackagesRead {
		t.Errorf("got\n%s", got)
	}
}

func TestTheSummaryOfGotestsumAddsNothing(t *testing.T) {
	ending := func(time string) string {
		return "\n=== Failed\n=== FAIL: a BenchmarkX (" + time + ")\n=== RUN   BenchmarkX\nBenchmarkX\n" +
			"BenchmarkX-2   \t     100\t  5 B/op\n\nDONE 2 tests, 1 failure in 0.2s\n"
	}
	if file := mustParse(t, twoPackages+ending("unknown")); summary(file) != twoPackagesRead || file.Failure != nil || file.Warnings != nil {
		t.Errorf("got\n%s\nfailure %v, warnings %v", summary(file), file.Failure, file.Warnings)
	}
	if mustParse(t, twoPackages+ending("0.01s")).Failure == nil {
		t.Error("missed a real failure")
	}
	if err := mustParse(t, twoPackages+"FAIL a.BenchmarkX (-1.00s)\n").Failure; !strings.Contains(fmt.Sprint(err), "standard-verbose") {
		t.Errorf("a format that reorders results gives %v", err)
	}
	if file := mustParse(t, ending("unknown")); len(file.Benchmarks) > 0 || !strings.Contains(fmt.Sprint(file.Warnings), "standard-verbose") {
		t.Errorf("the summary alone gives %s and %v", summary(file), file.Warnings)
	}
}

func TestImpossibleFiguresAreRefused(t *testing.T) {
	file := mustParse(t, "BenchmarkX 1 -5 ns/op -3 score\nBenchmarkX 1 -1 allocs/op\nBenchmarkX \tready\n 1\t -2 ns/op\n")
	if got := summary(file); got != "|X||map[score:[-3]]" || len(file.Warnings) != 3 {
		t.Errorf("got %s and %q", got, file.Warnings)
	}
}
