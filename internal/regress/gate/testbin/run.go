package testbin

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/proc"
)

// Binary is a test binary and the folder of its package, where it runs.
type Binary struct{ Path, Dir string }

// Run describes one process.
type Run struct {
	Pattern             string // as for `go test -bench`
	Iterations, Repeats int
	Flags               []string
	Timeout             time.Duration // for each result
}

// Outcome is what a process printed, and the processor time that it used.
type Outcome struct {
	*benchfile.File
	CPU time.Duration
}

// Failure is the error of a process that failed, crashed or hung.
type Failure struct {
	Hung      bool
	Benchmark string   // that was running in a [Process], if any
	failed    string   // the benchmark that reported it, if any
	started   []string // known under -test.v
	detail    string
}

func (f *Failure) Error() string { return f.detail }

var (
	errHung     = errors.New("hung")
	failedName  = regexp.MustCompile(`--- FAIL: (Benchmark\S*)`)
	startedName = regexp.MustCompile(`(?m)^(Benchmark\S*)\r?$`) // under -test.v
)

// Exactly returns the pattern for one benchmark alone: unanchored, n=10 would match n=100 too.
func Exactly(name string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
}

// Name returns the name under which a result of [Binary.Run] can be run again.
func Name(result *benchfile.Benchmark) string {
	return withoutProcs("Benchmark" + result.Name)
}

func withoutProcs(name string) string {
	if procs := runtime.GOMAXPROCS(0); procs > 1 {
		return strings.TrimSuffix(name, "-"+strconv.Itoa(procs))
	}
	return name
}

// Run runs benchmarks in a fresh process.
func (b Binary) Run(ctx context.Context, run Run) (*Outcome, error) {
	cmd := exec.Command(b.Path, append([]string{
		"-test.run=^$", "-test.bench=" + run.Pattern, "-test.benchmem", "-test.paniconexit0",
		fmt.Sprintf("-test.benchtime=%dx", run.Iterations), fmt.Sprint("-test.count=", run.Repeats),
		fmt.Sprint("-test.cpu=", runtime.GOMAXPROCS(0)),
	}, run.Flags...)...)
	watched, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	out := &output{timeout: run.Timeout, watchdog: time.AfterFunc(run.Timeout, func() { stop(errHung) })}
	defer out.watchdog.Stop()
	cmd.Dir, cmd.Stdout, cmd.Stderr = b.Dir, out, out
	err := proc.Run(watched, cmd)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, out.failure(err)
	}
	file, err := benchfile.Parse(b.Path, append([]byte("output\n"), out.text...)) // so it is never UTF-16
	if err == nil && failedName.Match(out.text) && file.Failure != nil {
		return nil, out.failure(errors.New("FAIL")) // after its first repeat, a failure still exits 0
	}
	return &Outcome{file, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()}, err
}

// Blame names the benchmark behind the failure of a run with -test.v, or "" if none had started.
func (b Binary) Blame(ctx context.Context, failure *Failure, timeout time.Duration) string {
	if failure.failed != "" || len(failure.started) == 0 {
		return failure.failed
	}
	// While a panic unwinds, the next benchmarks can start. So try the last few alone.
	const mostSuspects = 8
	suspects := failure.started[max(0, len(failure.started)-mostSuspects):]
	for _, name := range slices.Backward(suspects) {
		if failure.Hung {
			return name
		}
		if _, err := b.Run(ctx, Run{Pattern: Exactly(name), Iterations: 1, Repeats: 1, Timeout: timeout}); err != nil {
			return name
		}
	}
	return suspects[len(suspects)-1]
}

// output collects what a process prints, and holds off the watchdog while results keep coming.
type output struct {
	text     []byte
	timeout  time.Duration
	watchdog *time.Timer
}

func (o *output) Write(p []byte) (int, error) {
	const limit = 256 << 20
	if len(o.text) > limit {
		return 0, errors.New("more than 256 MiB of output")
	}
	if bytes.Contains(p, []byte(" allocs/op")) {
		o.watchdog.Reset(o.timeout)
	}
	o.text = append(o.text, p...)
	return len(p), nil
}

func (o *output) failure(cause error) *Failure {
	failure := &Failure{Hung: cause == errHung}
	from, before := 0, o.text
	if at := failedName.FindSubmatchIndex(o.text); at != nil && !failure.Hung {
		failure.failed, from, before = withoutProcs(string(o.text[at[2]:at[3]])), at[0], o.text[:at[0]]
	}
	// Under -test.v, what a benchmark logs follows its name.
	for _, at := range startedName.FindAllSubmatchIndex(before, -1) {
		failure.started, from = append(failure.started, string(o.text[at[2]:at[3]])), at[1]
	}
	if at := bytes.Index(o.text, []byte("panic: ")); at >= 0 && failure.failed == "" && !failure.Hung {
		from = at
	}
	failure.detail = fmt.Sprintf("failed (%v)", cause)
	if failure.Hung {
		failure.detail = fmt.Sprintf("gave no result in %v", o.timeout)
	}
	failure.detail += excerpt(string(o.text[from:]))
	return failure
}

func excerpt(text string) string {
	const mostLines = 20
	var out strings.Builder
	lines := strings.SplitN(strings.TrimSpace(text), "\n", mostLines+1)
	for _, line := range lines[:min(len(lines), mostLines)] {
		if line != "" {
			fmt.Fprintf(&out, "\n    %.300s", display.Printable(strings.ReplaceAll(line, "\t", "  ")))
		}
	}
	return out.String()
}
