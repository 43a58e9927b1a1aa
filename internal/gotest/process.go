package gotest

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"example.com/solvebench/internal/base/proc"
)

// ErrNoResult is the outcome of running a benchmark that has sub-benchmarks, or that skips itself.
var ErrNoResult = errors.New("gave no result")

// process is a driven test binary. It goes through its benchmarks in order and stops at each, parents
// included, until it is told to run it or to move on. A stopped process uses no processor time.
type process struct {
	ctx      context.Context
	settings Settings
	timeout  time.Duration
	tree     *proc.Tree
	pid      int
	commands io.WriteCloser
	output   *driverOutput
	exited   chan struct{}
	exitErr  error
	ending   bool // its commands have ended, so a parent may miss its children

	at      string   // the benchmark at which it stands, or ""
	child   string   // the first sub-benchmark, met by run and not yet returned by next
	running []string // the benchmarks whose functions have not returned, outermost first
	skipped []string // those that skipped themselves
	top     string   // the present top-level name, with its number if it is a repeat
	seen    map[string]int
}

// start starts a process. The caller must close it.
func (b Binary) start(ctx context.Context, s Settings) (*process, error) {
	tag := rand.Text()
	p := &process{
		ctx: ctx, settings: s, timeout: s.timeout(), output: newDriverOutput(tag),
		exited: make(chan struct{}), seen: map[string]int{},
	}
	// One iteration keeps it short if TestMain starts the binary again, without the driver.
	cmd := b.command(s, cmp.Or(s.Pattern, "."), "1x")
	cmd.Env, cmd.Stdout, cmd.Stderr = append(cmd.Env, "SOLVEBENCH_DRIVER="+tag), p.output, p.output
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

// next moves on to the next benchmark and returns its name, or [io.EOF] after the last. The
// sub-benchmarks of a parent come only if the parent was run.
func (p *process) next() (string, error) {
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

// run runs the benchmark that next returned, and may be called again. Give a benchmark that may be
// a parent one iteration, as go test does.
func (p *process) run(iterations int) (Measurement, error) {
	p.begin(iterations, false)
	return p.result(iterations, p.timeout)
}

// begin starts a run of the benchmark at which the process stands.
func (p *process) begin(iterations int, inDuet bool) {
	if len(p.running) == 0 || p.running[len(p.running)-1] != p.at {
		p.running = append(p.running, p.at)
	}
	p.command(iterations, inDuet)
}

// result waits for the end of the run that begin started.
func (p *process) result(iterations int, limit time.Duration) (Measurement, error) {
	kind, rest, err := p.receive(limit)
	if kind == "result" {
		return readMeasurement(rest, iterations)
	}
	if p.at = ""; kind == "at" {
		p.child = p.readName(rest)
	}
	return Measurement{}, cmp.Or(err, ErrNoResult)
}

// seek moves on to the named benchmark. It runs its parents, and what [Settings.Passing] asks for.
// It returns [io.EOF] if no benchmark of that name lies ahead.
func (p *process) seek(name string) error {
	for p.at != name {
		at, err := p.next()
		if err != nil || at == name {
			return err
		}
		iterations := 0
		if p.settings.Passing != nil {
			iterations = p.settings.Passing(at, name)
		}
		if strings.HasPrefix(name, at+"/") { // a parent, or a sibling: b.Run allows a slash in a name
			iterations = max(1, iterations)
		}
		if iterations > 0 {
			if _, err := p.run(iterations); err != nil && err != ErrNoResult {
				return err
			}
		}
	}
	return nil
}

// close skips the remaining benchmarks and lets the process clean up, but not for long.
func (p *process) close() {
	const grace = 3 * time.Second
	p.finish(grace)
}

// finish skips the remaining benchmarks and waits for the process to end.
func (p *process) finish(limit time.Duration) {
	p.commands.Close()
	p.ending = true
	for err := error(nil); err == nil; {
		_, _, err = p.receive(limit)
	}
}

// command sends a command to the driver. If the process has ended, the next receive says why.
func (p *process) command(iterations int, inDuet bool) {
	p.output.forgetLog()
	fmt.Fprintln(p.commands, iterations, inDuet, p.settings.StayInLoop != nil && p.settings.StayInLoop(p.at))
}

// receive returns the next message about a benchmark. After an error the process has ended.
func (p *process) receive(limit time.Duration) (kind string, rest *strings.Reader, err error) {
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
		switch {
		case p.ending:
		case kind == "failed":
			return "", nil, p.fail(false, "failed")
		case (kind == "done" || kind == "skipped") && len(p.running) > 0:
			last := len(p.running) - 1
			if kind == "skipped" {
				p.skipped = append(p.skipped, p.running[last])
			}
			p.running = p.running[:last]
		}
		return kind, strings.NewReader(text), nil
	}
}

func (p *process) exitError() error {
	switch {
	case p.exitErr != nil:
		return p.fail(false, fmt.Sprintf("failed (%v)", p.exitErr))
	case len(p.running) > 0:
		return p.fail(false, "ended the process")
	}
	return io.EOF
}

// fail kills the process, and returns a [*Failure] with its log.
func (p *process) fail(hung bool, what string) error {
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

// readName reads the name in a message, and numbers a repeated top-level name.
func (p *process) readName(text io.Reader) string {
	var name string
	fmt.Fscanf(text, "%q", &name)
	if _, sub, isSub := strings.Cut(name, "/"); isSub {
		return p.top + "/" + sub
	}
	p.top = numbered(name, p.seen)
	return p.top
}
