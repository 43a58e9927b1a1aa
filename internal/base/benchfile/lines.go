package benchfile

import (
	"regexp"
	"strings"
)

// These are the forms of line that matter in a log.

const (
	longestLine    = 16 << 10 // of those that matter; benchfmt gives up at 64 KiB
	mostConfigKeys = 100      // log lines can look like configuration

	gotestsumAdvice = "give it --format standard-verbose, or use the file from --jsonfile"

	namePattern   = `Benchmark(?:[^\p{Ll}\s]\S*)?`
	valuesPattern = `(?:\s+(?:[-+]?[\d.]+(?:[eE][-+]?\d+)?|NaN|[-+]?Inf)\s+\S+)`
)

var (
	wholeResult = regexp.MustCompile(`^` + namePattern + `\s+\d+` + valuesPattern + `+$`)
	// `go test` prints the name and a tab, runs the benchmark, which may log, and prints the rest.
	resultStart = regexp.MustCompile(`^(?:[^\s#/].*?)??(` + namePattern + `) *\t`)
	resultEnd   = regexp.MustCompile(`\d+\s+-?[\d.]+ ns/op` + valuesPattern + `*$`)
	// A benchmark can hide ns/op. Then only the columns' spacing tells its figures from a log line.
	untimedEnd    = regexp.MustCompile(`(?:\d+\t|^\d+ )` + valuesPattern + `+$|\d+\t[-\d.]+ \S+` + valuesPattern + `*$`)
	damagedResult = regexp.MustCompile(`^` + namePattern + `\s+\d`)

	unitLine   = regexp.MustCompile(`^Unit\s+\S+(?:\s+\S+=\S+)+$`)
	configLine = regexp.MustCompile(`^(\p{Ll}[^\s\p{Lu}:]*):(?:\s|$)`)
	failedLine = regexp.MustCompile(`^(?:--- FAIL: |FAIL$|FAIL\s+\S+\s+(?:[\d.]+s|\[\w+ failed\])$)`)
	crashLine  = regexp.MustCompile(`^(?:panic: |fatal error: |signal: |exit status \d+$)`)

	// loggedLine opens a message of b.Log, whose further lines are indented deeper.
	loggedLine = regexp.MustCompile(`^\s+\S+\.go:\d+:(?: |$)`)

	// gotestsum ends with a summary that repeats output. It lists every benchmark as failed after
	// an "(unknown)" time, since `go test -json` never says that a benchmark passed.
	summaryStart = regexp.MustCompile(`^=== (?:Failed|Skipped|Errors)$`)
	// These of its formats print a benchmark's first result late, under another package.
	reorderedOutput = regexp.MustCompile(`^(?:::group::|\s*)FAIL \S*\.?Benchmark\S* \(-1\.00s\)$`)
	summaryEnd      = regexp.MustCompile(`^(?:DONE \d|goos: )`)
	summaryFailure  = regexp.MustCompile(`^=== FAIL: .* \([\d.]+s\)$`)
)

// endOfResult returns the iterations and figures with which line ends, if it does.
func endOfResult(line string) string {
	if strings.Contains(line, " ns/op") {
		return resultEnd.FindString(line)
	}
	return untimedEnd.FindString(line)
}

// clip drops the middle of a long line, whose ends may hold the name and figures of a result.
func clip(line string) string {
	if len(line) <= longestLine {
		return line
	}
	return line[:longestLine/2] + " … " + line[len(line)-longestLine/2:]
}
