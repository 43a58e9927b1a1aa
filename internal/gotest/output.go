package gotest

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"golang.org/x/perf/benchfmt"
)

const (
	longestLine = 64 << 10 // past which the rest of a benchmark's own line is dropped
	keptLines   = 20       // of what a failing benchmark printed
)

// driverOutput splits what a driven process prints into the driver's messages, Unit lines, and a
// short log for explaining a failure. It keeps little, however much a benchmark prints.
type driverOutput struct {
	tag      string
	messages chan string

	mu        sync.Mutex
	line      []byte
	unitLines []string
	lines     []string // the last ones, or the first ones of a crash
	crashed   bool
}

func newDriverOutput(tag string) *driverOutput {
	// Between two commands, the driver sends at most one message for each level of sub-benchmarks.
	const deepest = 1000
	return &driverOutput{tag: tag + " ", messages: make(chan string, deepest)}
}

func (o *driverOutput) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for piece := range bytes.Lines(p) {
		if len(o.line) < longestLine || bytes.HasPrefix(o.line, []byte(o.tag)) { // a name may be any length
			o.line = append(o.line, piece...)
		}
		if piece[len(piece)-1] == '\n' {
			o.take(strings.TrimRight(string(o.line), "\r\n"))
			o.line = o.line[:0]
		}
	}
	return len(p), nil
}

func (o *driverOutput) take(line string) {
	if message, found := strings.CutPrefix(line, o.tag); found {
		o.messages <- message
		return
	}
	switch {
	case strings.HasPrefix(line, "Unit "):
		if !slices.Contains(o.unitLines, line) && len(o.unitLines) < cap(o.messages) {
			o.unitLines = append(o.unitLines, line)
		}
	case !o.crashed && (strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ")):
		o.lines, o.crashed = []string{line}, true
	case line == "":
	case len(o.lines) < keptLines:
		o.lines = append(o.lines, line)
	case !o.crashed:
		o.lines = append(o.lines[1:], line)
	}
}

func (o *driverOutput) forgetLog() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.lines, o.crashed = nil, false
}

func (o *driverOutput) log() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return strings.Join(o.lines, "\n") + "\n" + string(o.line)
}

func (o *driverOutput) units() benchfmt.UnitMetadataMap {
	o.mu.Lock()
	defer o.mu.Unlock()
	reader := benchfmt.NewReader(strings.NewReader(strings.Join(o.unitLines, "\n")), "")
	for reader.Scan() {
	}
	return reader.Units()
}
