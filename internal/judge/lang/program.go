// Package lang runs a user's solution, in another language or as LeetCode shows it. It compiles
// once, and one process serves many cases under limits on time, memory and output. It is not a
// sandbox: the code has the user's rights.
package lang

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"example.com/solvebench/impl"
)

// Program is a solution that is ready to run. The caller must [Program.Close] it.
type Program struct {
	Language string // empty for a command
	// Notes say how the file was taken, where that is not plain.
	Notes []string
	// Hint is a likely cause of a wrong answer or a crash, if the source suggests one.
	Hint string

	game    impl.Game
	limits  Limits
	dir     string
	launch  launcher
	missing error             // says which method the file must have
	counts  bool              // replies hold steps in place of times
	names   *strings.Replacer // from the names of compiled files to the user's

	mu      sync.Mutex
	running *process
	served  int // the cases that running has answered
	printed string
}

// launcher is how to run a built solution.
type launcher struct {
	command func() *exec.Cmd
	dialect dialect
	// overhead is memory that the language needs on top of the solution's limit.
	overhead uint64
	// diagnose, if set, reads the cause of a death from stderr, and returns nil if it finds none.
	diagnose func(stderr string) *Fault
	// unchecked, if set, makes a build without the run-time checks that slow this one down.
	unchecked func(context.Context) (launcher, error)
	// traced marks a build that counts by calling a function for each step.
	traced bool
	// counting, if set, makes a build that counts the steps of the solution's own code.
	counting func(context.Context) (launcher, error)
}

// Reply is a solution's answer to one case. It may be any text but the empty one.
type Reply struct {
	Answer impl.Answer
	// Elapsed is the time of Calls calls, each on a new instance with its own copy of the input.
	Elapsed time.Duration
	Calls   int
	// RoundTrip marks a time taken from outside, which includes start-up and the pipes.
	RoundTrip bool

	bytes int64 // see [Counter.LastBytes]
}

// Call asks for an input to be solved the given number of times; a command solves it once.
// The error is a [*Fault] if the solution is to blame.
func (p *Program) Call(ctx context.Context, in impl.Input, calls int) (Reply, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for {
		used := p.served > 0
		bloated := used && p.running.memory > p.limits.Memory/4
		reply, err := p.exchange(ctx, in, calls)
		if err == nil && p.mayHaveOverrun(reply) {
			err = p.confirmOverrun(ctx, in, reply.RoundTrip)
		}
		if err == nil {
			p.served++
			return reply, nil
		}
		p.stop()
		fault, ok := errors.AsType[*Fault](err)
		switch {
		case !ok:
			return Reply{}, err
		case used && (fault.Kind == OutOfMemory || bloated): // earlier cases may have filled a cache
		case used && fault.quit && p.Language == "": // a command may serve only one case
		case fault.overLimit && p.launch.unchecked != nil: // the checks may be to blame
			if err := p.dropChecks(ctx); err != nil {
				return Reply{}, err
			}
		default:
			return Reply{}, err
		}
	}
}

// timeLimit is the time for one call of the present build.
func (p *Program) timeLimit() time.Duration {
	if p.launch.unchecked != nil {
		return p.limits.Time / 4 // the build without checks then gets all of it
	}
	return p.limits.Time
}

func (p *Program) ensureRunning(ctx context.Context) (err error) {
	if p.running != nil {
		return nil
	}
	if p.running, err = start(ctx, p.launch.command(), p.launch.dialect.isReply); err != nil || !p.launch.dialect.greets {
		return err
	}
	_, err = p.await(ctx, p.timeLimit()+startUpTime)
	return whileLoading(err)
}

// checkLoads closes the program and returns an [*Unusable] if the solution fails while it loads.
// Any other trouble is left for the first call to meet.
func (p *Program) checkLoads(ctx context.Context) error {
	err := p.ensureRunning(ctx)
	p.stop()
	if _, unusable := errors.AsType[*Unusable](err); !unusable {
		return nil
	}
	p.Close()
	return err
}

func (p *Program) exchange(ctx context.Context, in impl.Input, calls int) (reply Reply, err error) {
	if err := p.ensureRunning(ctx); err != nil {
		return Reply{}, err
	}
	limit := p.timeLimit()
	if calls > 1 {
		limit += batchTime
	}
	if !p.launch.dialect.greets && p.served == 0 {
		limit += startUpTime
	}
	sent := time.Now()
	p.running.send(p.launch.dialect.request(in, calls))
	if reply, err = p.await(ctx, limit); err != nil {
		return Reply{}, err
	}
	if reply.RoundTrip {
		reply.Elapsed = time.Since(sent)
	}
	return reply, nil
}

func (p *Program) await(ctx context.Context, limit time.Duration) (Reply, error) {
	line, err := p.running.await(ctx, Limits{Time: limit, Memory: p.limits.Memory + p.launch.overhead})
	if ended, ok := errors.AsType[*exit](err); ok {
		return Reply{}, p.explain(ended)
	}
	if passed, ok := errors.AsType[overLimit](err); ok {
		return Reply{}, passed.fault(p.limits, p.launch.dialect.stallHint)
	}
	if err != nil {
		return Reply{}, err
	}
	reply, err := p.launch.dialect.parse(p.game, line)
	if err == errMissingMethod {
		err = p.missing
	}
	return reply, err
}

// Reset ends the process, so that the next call starts with no globals or statics.
func (p *Program) Reset() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stop()
}

// Printed resets the program and returns the end of what its last process printed.
func (p *Program) Printed() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stop()
	return p.names.Replace(p.printed)
}

// PrepareTiming resets the program, and drops any run-time checks that would distort its times.
func (p *Program) PrepareTiming(ctx context.Context) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stop()
	return p.dropChecks(ctx)
}

func (p *Program) dropChecks(ctx context.Context) error {
	if p.launch.unchecked == nil {
		return nil
	}
	launch, err := p.launch.unchecked(ctx)
	if err == nil {
		p.launch = launch
	}
	return err
}

// Close ends all that the program started and removes its files.
func (p *Program) Close() {
	p.Reset()
	os.RemoveAll(p.dir)
}

func (p *Program) stop() {
	if p.running != nil {
		p.running.stop()
		p.printed = p.running.printed.String()
	}
	p.running, p.served = nil, 0
}
