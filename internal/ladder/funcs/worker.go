package funcs

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/proc"
	"example.com/solvebench/internal/ladder/funcs/harness"
	"example.com/solvebench/internal/ladder/funcs/subject"
)

// memoryLimit is the resident memory at which a worker is stopped.
const memoryLimit = 2 << 30

// A worker runs one version in a process of its own, so that a hang or a crash harms nothing else.
// It starts that process when it is first asked, and again after a failure.
type worker struct {
	binary  string
	folder  subject.Folder
	version int      // in the binary
	env     []string // added to the folder's
	covered string   // the folder for coverage profiles, or ""

	traits  harness.Traits
	history []harness.Input // that the present process was asked to call
	process *process
}

type process struct {
	family   *proc.Family
	stdin    io.Closer
	requests *gob.Encoder
	replies  chan harness.Reply // closed when the process has ended
	output   firstBytes
	exit     error
}

// A failure is a request that a worker never answered.
type failure struct {
	what      string // such as "overflows its stack"
	exhausted bool   // it ran out of time, stack or memory, as it may on any input that is too large
}

func (f *failure) Error() string { return f.what }

// A helperPanic is a panic in the user's generator or in the function of --equal.
type helperPanic string

func (h helperPanic) Error() string { return "the function of --gen or --equal panics: " + string(h) }

func (w *worker) command(args ...string) *exec.Cmd {
	cmd := exec.Command(w.binary, args...)
	cmd.Dir, cmd.WaitDelay = w.folder.Dir, time.Second
	cmd.Env = append(w.folder.Environ(), w.env...)
	return cmd
}

func (w *worker) start(ctx context.Context) error {
	cmd := w.command("-test.run=^"+subject.WorkerTest+"$", "-test.timeout=0")
	if w.covered != "" {
		dir, err := os.MkdirTemp(w.covered, "")
		if err != nil {
			return err
		}
		cmd.Args = append(cmd.Args, "-test.gocoverdir="+dir, "-test.coverprofile="+filepath.Join(dir, "profile"))
	}
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	p := &process{stdin: stdin, requests: gob.NewEncoder(stdin), replies: make(chan harness.Reply, 1024)}
	stdout, toStdout := io.Pipe()
	cmd.Stdout, cmd.Stderr = toStdout, &p.output
	if p.family, err = proc.StartFamily(ctx, cmd); err != nil {
		return err
	}
	go func() {
		p.exit = p.family.Wait()
		toStdout.Close()
	}()
	go p.read(stdout)
	w.process, w.history = p, nil
	first, err := w.await(ctx, time.Minute)
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("the package's test binary %v before any call; look at its init functions and TestMain\n%s", err, &p.output)
	}
	w.traits = first.Traits
	return err
}

func (p *process) read(stdout io.Reader) {
	defer close(p.replies)
	defer io.Copy(io.Discard, stdout)
	for decoder := gob.NewDecoder(&frames{in: bufio.NewReader(stdout)}); ; {
		var reply harness.Reply
		if decoder.Decode(&reply) != nil {
			return
		}
		p.replies <- reply
	}
}

// frames reads the content of a worker's frames, and passes over whatever else it prints.
type frames struct {
	in   *bufio.Reader
	left int
}

func (f *frames) Read(p []byte) (int, error) {
	for f.left == 0 {
		head, err := f.in.Peek(len(harness.Mark) + 4)
		if err != nil {
			return 0, err
		}
		if size, found := bytes.CutPrefix(head, []byte(harness.Mark)); found {
			f.left = int(binary.BigEndian.Uint32(size))
			f.in.Discard(len(head))
		} else {
			f.in.Discard(1)
		}
	}
	n, err := f.in.Read(p[:min(len(p), f.left)])
	f.left -= n
	return n, err
}

// firstBytes keeps the start of what is written since the last fatal error began, or else of all.
type firstBytes struct{ kept []byte }

var fatalLine = regexp.MustCompile(`(?m)^(fatal error|panic): .*`)

func (f *firstBytes) Write(p []byte) (int, error) {
	const most = 2000
	if at := fatalLine.FindIndex(p); at != nil && !fatalLine.Match(f.kept) {
		f.kept = bytes.Clone(p[at[0]:min(len(p), at[0]+most)])
	} else {
		f.kept = append(f.kept, p[:min(len(p), most-len(f.kept))]...)
	}
	return len(p), nil
}

func (f *firstBytes) String() string { return strings.TrimSpace(string(f.kept)) }

// ask sends a request and returns its replies. If one does not come within the given time, or the
// process ends, the error is a *failure, and the replies are those that came before.
func (w *worker) ask(ctx context.Context, request harness.Request, patience time.Duration) (replies []harness.Reply, err error) {
	if w.process == nil {
		if err := w.start(ctx); err != nil {
			return nil, err
		}
	}
	request.Version = w.version
	w.process.requests.Encode(request) // if the process has ended, await says how
	for {
		reply, err := w.await(ctx, patience)
		if err != nil {
			return replies, err
		}
		if reply.Failure != "" {
			return replies, helperPanic(reply.Failure)
		}
		if request.Op == harness.OpCall {
			w.history = append(w.history, request.Inputs[len(replies)])
		}
		if replies = append(replies, reply); !reply.More {
			return replies, nil
		}
	}
}

// askOne is ask for a request that has one reply.
func (w *worker) askOne(ctx context.Context, request harness.Request, patience time.Duration) (harness.Reply, error) {
	replies, err := w.ask(ctx, request, patience)
	if err != nil {
		return harness.Reply{}, err
	}
	return replies[0], nil
}

// await returns the next reply. Only time in which the process ran or slept counts against
// patience, so that a busy machine does not look like a hang.
func (w *worker) await(ctx context.Context, patience time.Duration) (harness.Reply, error) {
	const tick = 20 * time.Millisecond
	p := w.process
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	var first *proc.Usage
	var slept time.Duration
	for {
		select {
		case reply, open := <-p.replies:
			if open {
				return reply, nil
			}
			w.process = nil
			if ctx.Err() != nil {
				return reply, context.Cause(ctx)
			}
			return reply, p.cause()
		case <-ticker.C:
		}
		usage := p.family.Usage()
		if first == nil {
			first = &usage
		} else if !usage.Busy {
			slept += tick
		}
		switch {
		case len(p.replies) > 0:
		case usage.Memory > memoryLimit:
			p.family.Kill()
			w.stop()
			return harness.Reply{}, &failure{"takes over " + display.Bytes(memoryLimit) + " of memory", true}
		case usage.CPU-first.CPU+slept > patience:
			w.stop()
			return harness.Reply{}, &failure{"does not return within " + display.Seconds(patience.Seconds()), true}
		}
	}
}

// cause says why a process ended.
func (p *process) cause() *failure {
	switch line := string(fatalLine.Find(p.output.kept)); {
	case strings.Contains(line, "stack overflow"):
		return &failure{"overflows its stack", true}
	case strings.Contains(line, "out of memory") || strings.Contains(line, "cannot allocate"):
		return &failure{"runs out of memory", true}
	case line != "":
		return &failure{what: "crashes the program (" + line + ")"}
	case p.exit == nil:
		return &failure{what: "ends the program (exit status 0)"}
	}
	return &failure{what: fmt.Sprintf("ends the program (%v)", p.exit)}
}

// stop ends the process, after it has had time to write its coverage.
func (w *worker) stop() {
	p := w.process
	if p == nil {
		return
	}
	w.process = nil
	p.stdin.Close()
	grace := 10 * time.Second
	if w.covered == "" {
		grace = 0
	}
	defer time.AfterFunc(grace, p.family.Kill).Stop()
	for range p.replies {
	}
}

// fresh returns a worker for the same version that shares no process and records no coverage.
func (w *worker) fresh(env ...string) *worker {
	return &worker{binary: w.binary, folder: w.folder, version: w.version, env: env}
}
