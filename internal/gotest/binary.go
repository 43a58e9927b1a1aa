package gotest

import (
	"fmt"
	"strings"

	"example.com/solvebench/internal/base/display"
)

// Binary is a test binary and the folder of its package, where it runs.
type Binary struct {
	Path, Dir string
	Env       []string // its whole environment; nil is this program's
	Flags     []string // the user's, from GOFLAGS and the command line

	functions []string // its top-level benchmarks
	undriven  bool     // it lacks the driver, and runs only as a plain process
}

// Failure is the error of a process that failed, crashed or hung.
type Failure struct {
	Hung      bool
	Benchmark string // that was running, if any
	detail    string
}

func (f *Failure) Error() string { return f.detail }

// excerpt indents what a process printed, to follow a line of an error.
func excerpt(log string) string {
	var out strings.Builder
	for line := range strings.Lines(log) {
		if line = strings.TrimRight(line, " \t\n"); line != "" {
			fmt.Fprintf(&out, "\n    %.300s", display.Printable(strings.ReplaceAll(line, "\t", "  ")))
		}
	}
	return out.String()
}
