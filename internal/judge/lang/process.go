package lang

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os/exec"
	"time"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/proc"
)

const (
	// tagVariable gives a harness the random word that marks its replies.
	tagVariable = "SOLVEBENCH_TAG"
	// maxOutput lets a solution print a line in every call of the largest memoised search.
	maxOutput      = 1 << 30
	sampleInterval = 50 * time.Millisecond
)

// process is a running child and its descendants. It is watched only during [process.await].
type process struct {
	cmd     *exec.Cmd
	family  *proc.Family
	stdin   io.Writer
	ticker  *time.Ticker
	replies chan string

	memory  uint64        // at the last sample
	spent   time.Duration // on the last reply, as far as the samples saw
	stalled bool          // it passed the time limit asleep or blocked

	output          byteCounter // since the last reply
	printed, stderr tail

	stopping, ended chan struct{}
}

// errExited is the end of a process that was expected to reply.
var errExited = errors.New("the process has ended")

func start(ctx context.Context, cmd *exec.Cmd, isReply replyFilter) (*process, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p := &process{cmd: cmd, replies: make(chan string), stopping: make(chan struct{}), ended: make(chan struct{})}
	tag := rand.Text()
	cmd.Env = append(cmd.Environ(), tagVariable+"="+tag)
	stdout := &splitter{tag: []byte(tag), isReply: isReply, onReply: p.deliver, prints: &p.printed}
	cmd.Stdout = io.MultiWriter(&p.output, stdout)
	cmd.Stderr = io.MultiWriter(&p.output, &p.printed, &p.stderr)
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

// send writes a line without blocking, since the child may read nothing. [process.await] notices that.
func (p *process) send(line string) {
	go io.WriteString(p.stdin, line)
}

// await returns the next reply, or else [errExited], the context's error, or a [*Fault] once the
// process passes a limit plus its margin. It counts time from the first sample on, and never counts
// waiting for a core, so that a busy machine cannot make a solution too slow.
func (p *process) await(ctx context.Context, limits, margin Limits) (string, error) {
	var cpu, waiting time.Duration
	var last *proc.Usage
	defer func() { p.spent = cpu + waiting }()
	for {
		select {
		case reply := <-p.replies:
			return reply, nil
		case <-p.ended:
			return "", errExited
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
		case now.Memory > limits.Memory+margin.Memory:
			return "", overLimit(OutOfMemory, "used more than %s", display.Bytes(float64(limits.Memory)))
		case p.output.Load() > maxOutput:
			return "", &Fault{Kind: TooMuchOutput, Message: "printed more than " + display.Bytes(maxOutput)}
		case cpu > limits.Time+margin.Time:
			return "", overLimit(TooSlow, "no answer after %v of CPU time", limits.Time)
		case waiting > limits.Time+margin.Time:
			p.stalled = true
			return "", overLimit(TooSlow, "no answer after %v asleep or blocked", limits.Time)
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
