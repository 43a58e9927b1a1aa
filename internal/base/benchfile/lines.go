package benchfile

import (
	"strings"

	"example.com/solvebench/internal/base/lazy"
)

// The patterns here recognise the lines of a log that matter.

const (
	longestLine    = 16 << 10 // that is kept; benchfmt gives up at 64 KiB
	mostConfigKeys = 100      // log lines can look like configuration

	gotestsumAdvice = "give it --format standard-verbose, or use the file from --jsonfile"

	namePattern   = `Benchmark(?:[^\p{Ll}\s]\S*)?`
	valuesPattern = `(?:\s+(?:[-+]?[\d.]+(?:[eE][-+]?\d+)?|NaN|[-+]?Inf)\s+\S+)`
)

var (
	wholeResult = lazy.Regexp(`^` + namePattern + `\s+\d+` + valuesPattern + `+$`)
	// `go test` prints the name and a tab, runs the benchmark, which may log, and prints the rest.
	resultStart = lazy.Regexp(`^(?:[^\s#/].*?)??(` + namePattern + `) *\t`)
	resultEnd   = lazy.Regexp(`\d+\s+-?[\d.]+ ns/op` + valuesPattern + `*$`)
	// A benchmark can hide ns/op. Then only the columns' spacing tells its figures from a log line.
	untimedEnd    = lazy.Regexp(`(?:\d+\t|^\d+ )` + valuesPattern + `+$|\d+\t[-\d.]+ \S+` + valuesPattern + `*$`)
	damagedResult = lazy.Regexp(`^` + namePattern + `\s+\d`)

	unitLine   = lazy.Regexp(`^Unit\s+\S+(?:\s+\S+=\S+)+$`)
	configLine = lazy.Regexp(`^(\p{Ll}[^\s\p{Lu}:]*):(?:\s|$)`)
	failedLine = lazy.Regexp(`^(?:--- FAIL: |FAIL$|FAIL\s+\S+\s+(?:[\d.]+s|\[\w+ failed\])$)`)
	crashLine  = lazy.Regexp(`^(?:panic: |fatal error: |signal: |exit status \d+$)`)

	// loggedLine opens a message of b.Log, whose further lines are indented deeper.
	loggedLine = lazy.Regexp(`^\s+\S+\.go:\d+:(?: |$)`)

	// gotestsum ends with a summary that repeats output. It lists every benchmark as failed after
	// an "(unknown)" time, since `go test -json` never says that a benchmark passed.
	summaryStart = lazy.Regexp(`^=== (?:Failed|Skipped|Errors)$`)
	// Some of its formats print a benchmark's first result late, under another package.
	reorderedOutput = lazy.Regexp(`^(?:::group::|\s*)FAIL \S*\.?Benchmark\S* \(-1\.00s\)$`)
	summaryEnd      = lazy.Regexp(`^(?:DONE \d|goos: )`)
	summaryFailure  = lazy.Regexp(`^=== FAIL: .* \([\d.]+s\)$`)
)

// endOfResult returns the iterations and figures with which line ends, if it does.
func endOfResult(line string) string {
	if strings.Contains(line, " ns/op") {
		return resultEnd().FindString(line)
	}
	return untimedEnd().FindString(line)
}

// clip drops the middle of a long line, whose ends may hold the name and figures of a result.
func clip(line string) string {
	if len(line) <= longestLine {
		return line
	}
	return line[:longestLine/2] + " … " + line[len(line)-longestLine/2:]
}
