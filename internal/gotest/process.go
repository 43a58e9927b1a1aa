package gotest

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/solvebench/internal/base/proc"
)

// Settings say which benchmarks a [Process] offers, and how it runs them.
type Settings struct {
	Pattern, Skip string        // as for -bench and -skip of go test; "" selects all
	Flags         []string      // for the test binary
	Debug         string        // a setting of GODEBUG, which the user's own overrides
	Timeout       time.Duration // for each run; 0 is a minute
}

// ErrNoResult is the outcome of running a benchmark that has sub-benchmarks, or that skips itself.
var ErrNoResult = errors.New("gave no result")

// Machine is what `go test` prints before its results.
type Machine struct{ GOOS, GOARCH, CPU string }

// Process is a test binary that goes through its benchmarks in order and stops at each, parents
// included, until it is told to run it or to move on. A stopped process uses no processor time.
type Process struct {
	Machine Machine // known after the first call of Next

	ctx      context.Context
	timeout  time.Duration
	tree     *proc.Tree
	pid      int
	commands io.WriteCloser
	output   *driverOutput
	exited   chan struct{}
	exitErr  error

	at      string   // the benchmark at which it stands, or ""
	child   string   // the first sub-benchmark, met by Run and not yet returned by Next
	running []string // the benchmarks whose functions have not returned, outermost first
	top     string   // the present top-level name, with its number if it is a repeat
	seen    map[string]int
}

// Start starts a process. The caller must close it.
func (b Binary) Start(ctx context.Context, s Settings) (*Process, error) {
	args := append(slices.Concat(b.Flags, s.Flags), "-test.run=^$", "-test.bench="+cmp.Or(s.Pattern, "."), "-test.paniconexit0")
	if s.Skip != "" {
		args = append(args, "-test.skip="+s.Skip)
	}
	tag := rand.Text()
	p := &Process{
		ctx: ctx, timeout: cmp.Or(s.Timeout, time.Minute), output: newDriverOutput(tag),
		exited: make(chan struct{}), seen: map[string]int{},
	}
	cmd := exec.Command(b.Path, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = b.Dir, b.Env, p.output, p.output
	cmd.Env = append(cmd.Environ(), "SOLVEBENCH_DRIVER="+tag, "GODEBUG="+strings.Trim(s.Debug+","+os.Getenv("GODEBUG"), ","))
	var err error
	if p.commands, err = cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if p.tree, err = proc.Start(ctx, cmd); err != nil {
		return nil, err
	}
	p.pid = cmd.Process.Pid
	go func() {
		p.exitErr = p.tree.Wait()
		close(p.exited)
	}()
	return p, nil
}

// Next moves on to the next benchmark and returns its name, or [io.EOF] after the last. The
// sub-benchmarks of a parent come only if the parent was run.
func (p *Process) Next() (string, error) {
	if p.child != "" {
		p.at, p.child = p.child, ""
		return p.at, nil
	}
	if p.at != "" {
		p.command(0, false)
	}
	for p.at = ""; p.at == ""; {
		kind, rest, err := p.receive(p.timeout)
		if err != nil {
			return "", err
		}
		if kind == "at" {
			p.at = p.readName(rest)
		}
	}
	return p.at, nil
}

// Run runs the benchmark that Next returned, and may be called again. Give a benchmark that may be
// a parent one iteration, as go test does.
func (p *Process) Run(iterations int) (Measurement, error) { return p.RunWithin(iterations, p.timeout) }

// RunWithin is Run with a time limit of its own.
func (p *Process) RunWithin(iterations int, limit time.Duration) (Measurement, error) {
	p.begin(iterations, false)
	return p.result(iterations, limit)
}

func (p *Process) begin(iterations int, inDuet bool) {
	p.running = append(p.running, p.at)
	p.command(iterations, inDuet)
}

func (p *Process) result(iterations int, limit time.Duration) (Measurement, error) {
	kind, rest, err := p.receive(limit)
	if kind == "result" {
		return readMeasurement(rest, iterations)
	}
	if p.at = ""; kind == "at" {
		p.child = p.readName(rest)
	}
	return Measurement{}, cmp.Or(err, ErrNoResult)
}

// Seek moves on to the named benchmark, running only its parents. It returns [io.EOF] if no
// benchmark of that name lies ahead.
func (p *Process) Seek(name string) error {
	for p.at != name {
		at, err := p.Next()
		if err == nil && strings.HasPrefix(name, at+"/") {
			_, err = p.Run(1) // a sibling, if it has a result: b.Run allows a slash in a name
		}
		if err != nil && err != ErrNoResult {
			return err
		}
	}
	return nil
}

// Units returns the Unit lines that the process has printed.
func (p *Process) Units() benchfmt.UnitMetadataMap { return p.output.units() }

// Close skips the remaining benchmarks and lets the process clean up, but not for long.
func (p *Process) Close() {
	const grace = 3 * time.Second
	p.finish(grace)
}

func (p *Process) finish(limit time.Duration) error {
	p.commands.Close()
	for {
		if _, _, err := p.receive(limit); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// command has no error of its own: if the process has ended, the next receive says why.
func (p *Process) command(iterations int, inDuet bool) {
	p.output.forgetLog()
	fmt.Fprintln(p.commands, iterations, inDuet)
}

// receive returns the next message about a benchmark. After an error the process has ended.
func (p *Process) receive(limit time.Duration) (kind string, rest *strings.Reader, err error) {
	watchdog := time.NewTimer(limit)
	defer watchdog.Stop()
	for {
		var message string
		select {
		case message = <-p.output.messages:
		case <-watchdog.C:
			return "", nil, p.fail(true, fmt.Sprintf("gave no result in %v", limit))
		case <-p.exited:
			if len(p.output.messages) == 0 {
				return "", nil, p.exitError()
			}
			continue
		}
		kind, text, _ := strings.Cut(message, " ")
		switch kind {
		case "machine":
			fmt.Sscanf(text, "%q %q %q", &p.Machine.GOOS, &p.Machine.GOARCH, &p.Machine.CPU)
			continue
		case "failed":
			return "", nil, p.fail(false, "failed")
		case "result", "done":
			p.running = p.running[:max(0, len(p.running)-1)]
		}
		return kind, strings.NewReader(text), nil
	}
}

func (p *Process) exitError() error {
	switch {
	case p.exitErr != nil:
		return p.fail(false, fmt.Sprintf("failed (%v)", p.exitErr))
	case len(p.running) > 0:
		return p.fail(false, "ended the process")
	case p.Machine.GOOS == "":
		return errors.New("the test binary was not built by solvebench, so it cannot take turns")
	}
	return io.EOF
}

func (p *Process) fail(hung bool, what string) error {
	p.tree.Kill()
	<-p.exited
	if err := p.ctx.Err(); err != nil {
		return err
	}
	failure := &Failure{Hung: hung, detail: what + excerpt(p.output.log())}
	if len(p.running) > 0 {
		failure.Benchmark = p.running[len(p.running)-1]
	}
	return failure
}

func (p *Process) readName(text io.Reader) string {
	var name string
	fmt.Fscanf(text, "%q", &name)
	if _, sub, isSub := strings.Cut(name, "/"); isSub {
		return p.top + "/" + sub
	}
	p.top = numbered(name, p.seen)
	return p.top
}

// numbered gives a repeated top-level name a number, as testing does a sub-benchmark's. Packages m
// and m_test can each have a BenchmarkX.
func numbered(name string, seen map[string]int) string {
	if seen[name]++; seen[name] > 1 {
		return fmt.Sprintf("%s#%02d", name, seen[name]-1)
	}
	return name
}
