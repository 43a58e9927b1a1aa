package lang

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/base/proc"
)

// Kind is the way in which a solution gave no answer. Its values are the judge's verdicts.
type Kind string

const (
	Crash         Kind = "crash"
	OutOfMemory   Kind = "out_of_memory"
	TooSlow       Kind = "too_slow"
	TooMuchOutput Kind = "too_much_output"
)

// Fault is why a solution gave no answer to a case.
type Fault struct {
	Kind    Kind
	Message string // the solution's own error where there is one; it may span lines
	Line    int    // in the user's file, or 0 if unknown

	overLimit bool // it was stopped for its time or memory
	quit      bool // the process ended by itself, with status 0
}

func overLimit(kind Kind, format string, args ...any) *Fault {
	return &Fault{Kind: kind, Message: fmt.Sprintf(format, args...), overLimit: true}
}

func (f *Fault) Error() string {
	if f.Line == 0 {
		return f.Message
	}
	return fmt.Sprintf("line %d: %s", f.Line, f.Message)
}

// Is reports a fault that takes a whole limit to show as a deadline, so that its input is not shrunk.
func (f *Fault) Is(target error) bool {
	return target == context.DeadlineExceeded && (f.Kind == TooSlow || f.Kind == TooMuchOutput)
}

// Unusable is why a solution cannot be judged at all, such as a compile error.
type Unusable struct {
	Reason string // one line
	Detail string // the compiler's output, if any
}

func unusable(format string, args ...any) *Unusable {
	return &Unusable{Reason: fmt.Sprintf(format, args...)}
}

func (u *Unusable) Error() string {
	if u.Detail == "" {
		return u.Reason
	}
	return u.Reason + ":\n" + u.Detail
}

// Summary returns the line that says most: advice if there is some, or else the compiler's first error.
func (u *Unusable) Summary() string {
	if u.Detail == "" || strings.Contains(u.Reason, "; ") {
		return u.Reason
	}
	lines := strings.Split(u.Detail, "\n")
	for _, line := range lines {
		if strings.Contains(line, "error:") {
			return line
		}
	}
	return lines[0]
}

// exitError returns the reason why the process ended in the middle of a case.
func (p *Program) exitError() error {
	const shownLines = 20
	stderr, state := p.running.stderr.String(), p.running.cmd.ProcessState
	lines := strings.Split(strings.TrimSpace(stderr), "\n")
	lastLines := strings.Join(lines[max(0, len(lines)-shownLines):], "\n")
	if !p.isCommand() {
		if fault := p.build.language.readCrash(stderr); fault != nil {
			return fault
		}
	} else if p.served == 0 && proc.ShellFailed(state.ExitCode(), lastLines) {
		return &Unusable{Reason: "the command cannot be run", Detail: lastLines}
	}
	message := fmt.Sprintf("ended without an answer (%v)\n%s", state, lastLines)
	return &Fault{Kind: Crash, Message: strings.TrimSpace(message), quit: state.Success()}
}

var memoryMessage = lazy.Regexp(`(?i)out.of.memory|bad_alloc|requested allocation size|memory allocation of|invalid size error`)

// readCrash returns the fault that the runtime reported on stderr, or nil. It takes the last report,
// since the solution may have printed something like one. The line is that of the first frame of the
// stack trace that lies in the solution.
func (l *Language) readCrash(stderr string) *Fault {
	for _, crash := range l.crashes {
		reports := crash().FindAllStringSubmatchIndex(stderr, -1)
		if reports == nil {
			continue
		}
		at := reports[len(reports)-1]
		message := stderr[at[len(at)-2]:at[len(at)-1]]
		fault := &Fault{Kind: Crash, Message: strings.Join(strings.Fields(message), " ")}
		if memoryMessage().MatchString(message) {
			fault.Kind = OutOfMemory
		}
		trace := stderr[strings.LastIndexByte(stderr[:at[0]], '\n')+1:]
		if frame := regexp.MustCompile(regexp.QuoteMeta(l.file) + `(?::|", line )(\d+)`).FindStringSubmatch(trace); frame != nil {
			fault.Line, _ = strconv.Atoi(frame[1])
		}
		return fault
	}
	return nil
}
