package lang

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/proc"
)

// Kind is the way in which a solution gave no answer.
type Kind int

const (
	Crash Kind = iota
	OutOfMemory
	TooSlow
	TooMuchOutput
)

// Fault is why a solution gave no answer to a case.
type Fault struct {
	Kind    Kind
	Message string // the solution's own error where there is one; it may span lines
	Line    int    // in the user's file, or 0 if unknown

	overLimit bool // it was stopped for its CPU time or memory
	quit      bool // the process ended by itself, with status 0
}

func (f *Fault) Error() string {
	if f.Line == 0 {
		return f.Message
	}
	return fmt.Sprintf("line %d: %s", f.Line, f.Message)
}

// Is marks the faults that take a whole limit to show as deadlines, so that nobody shrinks them.
func (f *Fault) Is(target error) bool {
	return target == context.DeadlineExceeded && (f.Kind == TooSlow || f.Kind == TooMuchOutput)
}

// Unusable is why a solution cannot be judged at all, such as a compile error.
type Unusable struct {
	Reason string // one line
	Detail string // the compiler's own words, if any
}

func (u *Unusable) Error() string {
	if u.Detail == "" {
		return u.Reason
	}
	return u.Reason + ":\n" + u.Detail
}

// whileLoading takes a crash before the first case for what it is: a file that does not run.
func whileLoading(err error) error {
	fault, ok := errors.AsType[*Fault](err)
	if !ok {
		return err
	}
	if fault.Kind == Crash {
		return &Unusable{Reason: "fails before its first case", Detail: fault.Error()}
	}
	fault.Message += ", before its first case"
	return fault
}

// overLimit is the limit that a process was stopped for.
type overLimit string

const (
	overCPU     overLimit = "CPU time"
	overWaiting overLimit = "waiting time"
	overMemory  overLimit = "memory"
	overOutput  overLimit = "output"
)

func (o overLimit) Error() string { return "passed the limit on " + string(o) }

func (o overLimit) fault(limits Limits, stallHint string) *Fault {
	switch o {
	case overCPU:
		return &Fault{Kind: TooSlow, overLimit: true, Message: fmt.Sprintf("no answer after %v of CPU time", limits.Time)}
	case overWaiting:
		return &Fault{Kind: TooSlow, Message: fmt.Sprintf("no answer after %v asleep or blocked%s", limits.Time, stallHint)}
	case overMemory:
		return &Fault{Kind: OutOfMemory, overLimit: true, Message: "used more than " + display.Bytes(float64(limits.Memory))}
	}
	return &Fault{Kind: TooMuchOutput, Message: "printed more than " + display.Bytes(maxOutput)}
}

// explain finds out why the process ended in the middle of a case.
func (p *Program) explain(ended *exit) error {
	if p.launch.diagnose != nil {
		if fault := p.launch.diagnose(ended.stderr); fault != nil {
			return fault
		}
	}
	const shownLines = 20
	lines := strings.Split(strings.TrimSpace(ended.stderr), "\n")
	lastWords := strings.Join(lines[max(0, len(lines)-shownLines):], "\n")
	if p.Language == "" && p.served == 0 && proc.ShellFailed(ended.state.ExitCode(), lastWords) {
		return &Unusable{Reason: "the command cannot be run", Detail: lastWords}
	}
	message := fmt.Sprintf("ended without an answer (%v)\n%s", ended.state, lastWords)
	return &Fault{Kind: Crash, Message: strings.TrimSpace(message), quit: ended.state.Success()}
}

// firstLine returns the number that frame first captures in a stack trace, or 0.
func firstLine(frame *regexp.Regexp, trace string) int {
	var line int
	if match := frame.FindStringSubmatch(trace); match != nil {
		line, _ = strconv.Atoi(match[1])
	}
	return line
}
