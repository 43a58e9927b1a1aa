package funcs

import (
	"bufio"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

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
	covered string   // the folder for coverage counters, or ""

	traits  harness.Traits
	history []harness.Input // that the present process was asked to call
	process *process
}

// A process is a running worker.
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
	// A version that crashes cannot remove its temporary files, so they go with the copy.
	temp := w.folder.Tree.Temp
	cmd.Env = slices.Concat(w.folder.Environ(), []string{"TMPDIR=" + temp, "TMP=" + temp}, w.env)
	return cmd
}

// coverProfile returns the path of the worker's coverage. Each process that ends writes it anew, from
// the counters that it and all before it left in the folder.
func (w *worker) coverProfile() string { return filepath.Join(w.covered, "profile") }

// start starts the process, and waits for its first reply.
func (w *worker) start(ctx context.Context) error {
	cmd := w.command("-test.run=^"+subject.WorkerTest+"$", "-test.timeout=0")
	if w.covered != "" {
		cmd.Args = append(cmd.Args, "-test.gocoverdir="+w.covered, "-test.coverprofile="+w.coverProfile())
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

// read passes on the replies until the output ends.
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
	switch line := string(fatalLine().Find(p.output.kept)); {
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

// stop ends the process, after it has had time to write its coverage and to finish its TestMain.
func (w *worker) stop() {
	const grace = 10 * time.Second
	p := w.process
	if p == nil {
		return
	}
	w.process = nil
	p.stdin.Close()
	defer time.AfterFunc(grace, p.family.Kill).Stop()
	for range p.replies {
	}
}

// fresh returns a worker for the same version that shares no process and records no coverage.
func (w *worker) fresh(env ...string) *worker {
	return &worker{binary: w.binary, folder: w.folder, version: w.version, env: env}
}

// A run is what one version did with a sequence of inputs.
type run struct {
	replies []harness.Reply
	failure *failure // on the input after the last reply
}

func (r run) last() harness.Reply { return r.replies[len(r.replies)-1] }

// callAll sends one request to several workers at once. patience gives that of each, by its index.
func callAll(ctx context.Context, workers []*worker, request harness.Request, patience func(i int) time.Duration) ([]run, error) {
	runs := make([]run, len(workers))
	var group errgroup.Group
	for i, w := range workers {
		group.Go(func() (err error) {
			if runs[i].replies, err = w.ask(ctx, request, patience(i)); errors.As(err, &runs[i].failure) {
				return nil
			}
			return err
		})
	}
	return runs, group.Wait()
}

func always(patience time.Duration) func(int) time.Duration {
	return func(int) time.Duration { return patience }
}

func freshWorkers(versions []*version, env ...string) (workers []*worker) {
	for _, v := range versions {
		workers = append(workers, v.worker.fresh(env...))
	}
	return workers
}

func stopAll(workers []*worker) {
	for _, w := range workers {
		w.stop()
	}
}
