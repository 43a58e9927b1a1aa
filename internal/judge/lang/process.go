package lang

import (
	"context"
	"crypto/rand"
	"io"
	"os"
	"os/exec"
	"sync/atomic"
	"time"

	"example.com/solvebench/internal/base/proc"
)

const (
	// tagVariable gives a harness the random word that marks its replies.
	tagVariable = "SOLVEBENCH_TAG"
	// maxOutput lets a solution print a line in every call of the largest memoised search.
	maxOutput      = 1 << 30
	sampleInterval = 50 * time.Millisecond
)

// process is a running child and its descendants, watched while somebody awaits it.
type process struct {
	cmd     *exec.Cmd
	family  *proc.Family
	stdin   io.Writer
	ticker  *time.Ticker
	memory  uint64        // at the last sample
	spent   time.Duration // on the last reply, as far as the samples saw
	replies chan string

	output          atomic.Int64 // bytes since the last reply
	printed, stderr tail

	stopping, ended chan struct{}
}

// exit is the end of a process that was expected to reply.
type exit struct {
	state  *os.ProcessState
	stderr string
}

func (e *exit) Error() string { return e.state.String() }

func start(ctx context.Context, cmd *exec.Cmd, isReply replyFilter) (*process, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p := &process{cmd: cmd, replies: make(chan string), stopping: make(chan struct{}), ended: make(chan struct{})}
	tag := rand.Text()
	cmd.Env = append(cmd.Environ(), tagVariable+"="+tag)
	stdout := &splitter{tag: []byte(tag), isReply: isReply, onReply: p.deliver, prints: &p.printed}
	cmd.Stdout = io.MultiWriter(counter{&p.output}, stdout)
	cmd.Stderr = io.MultiWriter(counter{&p.output}, &p.printed, &p.stderr)
	var err error
	if p.stdin, err = cmd.StdinPipe(); err != nil {
		return nil, err
	}
	// The process outlives the call that started it, and so that call's context.
	if p.family, err = proc.StartFamily(context.WithoutCancel(ctx), cmd); err != nil {
		return nil, err
	}
	go func() {
		defer close(p.ended)
		p.family.Wait()
		stdout.flush()
	}()
	p.ticker = time.NewTicker(sampleInterval)
	return p, nil
}

func (p *process) deliver(reply string) {
	select {
	case p.replies <- reply:
		p.output.Store(0)
	case <-p.stopping:
	}
}

// send does not block on a child that reads nothing: await notices that, or its death.
func (p *process) send(line string) {
	go io.WriteString(p.stdin, line)
}

// await returns the next reply, or else an [*exit], an [overLimit] or the context's error.
// It counts time from the first sample on, and never counts waiting for a core, so that a
// crowded machine cannot make a solution too slow.
func (p *process) await(ctx context.Context, limits Limits) (string, error) {
	var cpu, waiting time.Duration
	var last *proc.Usage
	defer func() { p.spent = cpu + waiting }()
	for {
		select {
		case reply := <-p.replies:
			return reply, nil
		case <-p.ended:
			return "", &exit{state: p.cmd.ProcessState, stderr: p.stderr.String()}
		case <-ctx.Done():
			return "", ctx.Err()
		case <-p.ticker.C:
		}
		now := p.family.Usage()
		if last != nil {
			cpu += max(0, now.CPU-last.CPU)
			if !now.Busy {
				waiting += sampleInterval
			}
		}
		last, p.memory = &now, now.Memory
		switch {
		case now.Memory > limits.Memory:
			return "", overMemory
		case p.output.Load() > maxOutput:
			return "", overOutput
		case cpu > limits.Time:
			return "", overCPU
		case waiting > limits.Time:
			return "", overWaiting
		}
	}
}

// stop kills the process and all that it started, and waits for the last of its output.
func (p *process) stop() {
	close(p.stopping)
	p.ticker.Stop()
	p.family.Kill()
	<-p.ended
}
