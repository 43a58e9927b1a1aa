package lang

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/proc"
)

// Program is a solution that is ready to run. One process serves case after case, until it fails or
// is reset. The caller must call [Program.Close].
type Program struct {
	Language string // empty for a command
	// Notes say how the file was read, where that is not obvious.
	Notes []string
	// Hint is a likely cause of a wrong answer or a crash, if the source suggests one.
	Hint string

	game    impl.Game
	limits  Limits
	build   *build    // nil for a command
	command *exec.Cmd // is never started; each process starts from a copy

	mu      sync.Mutex
	running *process
	served  int    // the cases that running has answered
	printed string // by the last process that was stopped
}

// Reply is a solution's answer to one case. The answer may be any text but the empty one.
type Reply struct {
	Answer impl.Answer
	// Elapsed is the time of Calls calls, each on a new instance with its own copy of the input.
	Elapsed time.Duration
	Calls   int
	// RoundTrip marks a time taken from outside, which includes start-up and the pipes.
	RoundTrip bool
	// Steps and Bytes are set only by a [Program.Counter], whose Elapsed is rough. Bytes is what the
	// call allocated, or 0 in a language that does not tell.
	Steps, Bytes int64
}

// Command returns the program that a shell command line runs, in the current folder.
func Command(game impl.Game, line string, limits Limits) (*Program, error) {
	if strings.TrimSpace(line) == "" {
		return nil, errors.New("the command is empty")
	}
	command := proc.Shell(line)
	command.Env = environment()
	return &Program{game: game, limits: limits, command: command}, nil
}

// Counter builds the solution again, so that it counts its steps: the lines or the blocks of its own
// code that it runs. An input gives the same count on every run. Work inside a library is not counted.
// The counter shares the program's folder, so the caller must reset it and not close it.
func (p *Program) Counter(ctx context.Context) (*Program, error) {
	if p.isCommand() {
		return nil, errors.New("a command's steps cannot be counted")
	}
	if !slices.Contains(p.build.language.modes, counted) {
		return nil, errors.New("the judge has no counters for " + p.Language)
	}
	b := *p.build
	b.mode = counted
	command, err := b.compile(ctx)
	return &Program{game: p.game, limits: Limits{Time: CountingTime, Memory: p.limits.Memory}, build: &b, command: command}, err
}

// CountsSlowly reports whether a counted step takes far longer in this language than in the others.
func (p *Program) CountsSlowly() bool { return p.build.language.slowSteps }

func (p *Program) isCommand() bool { return p.build == nil }

func (p *Program) inMode(m mode) bool { return !p.isCommand() && p.build.mode == m }

// Call has an input solved the given number of times; a command solves it once. The error is a
// [*Fault] if the solution is to blame.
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
		// Where the case itself may not be the cause, it is tried again in a fresh process.
		fault, ok := errors.AsType[*Fault](err)
		switch {
		case !ok:
			return Reply{}, err
		case used && (fault.Kind == OutOfMemory || bloated): // earlier cases may have filled a cache
		case used && fault.quit && p.isCommand(): // a command may serve only one case
		case fault.overLimit && p.inMode(checked): // the checks take time and memory
			if err := p.dropChecks(ctx); err != nil {
				return Reply{}, err
			}
		default:
			return Reply{}, err
		}
	}
}

// ensureRunning starts a process if there is none, and waits until a harness has loaded the solution.
func (p *Program) ensureRunning(ctx context.Context) (err error) {
	if p.running != nil {
		return nil
	}
	c := p.command
	cmd := &exec.Cmd{Path: c.Path, Args: c.Args, Dir: c.Dir, Env: c.Env, SysProcAttr: c.SysProcAttr, Err: c.Err}
	if p.isCommand() {
		p.running, err = start(ctx, cmd, isCommandReply)
		return err
	}
	if p.running, err = start(ctx, cmd, isHarnessReply); err != nil {
		return err
	}
	_, err = p.await(ctx, startUpTime)
	if fault, ok := errors.AsType[*Fault](err); ok {
		if fault.Kind == Crash {
			return &Unusable{Reason: "fails before its first case", Detail: fault.Error()}
		}
		fault.Message += ", before its first case"
	}
	return err
}

// checkLoads closes the program and returns an [*Unusable] if the solution fails while it loads.
// Any other trouble is left for the first call to report.
func (p *Program) checkLoads(ctx context.Context) error {
	err := p.ensureRunning(ctx)
	p.stop()
	if !errors.As(err, new(*Unusable)) {
		return nil
	}
	p.Close()
	return err
}

// exchange sends one request and waits for its reply.
func (p *Program) exchange(ctx context.Context, in impl.Input, calls int) (Reply, error) {
	if err := p.ensureRunning(ctx); err != nil {
		return Reply{}, err
	}
	var extra time.Duration
	if calls > 1 {
		extra += batchTime
	}
	if p.isCommand() && p.served == 0 {
		extra += startUpTime
	}
	sent := time.Now()
	p.running.send(p.request(in, calls))
	reply, err := p.await(ctx, extra)
	if reply.RoundTrip {
		reply.Elapsed = time.Since(sent)
	}
	return reply, err
}

// await returns the next reply, which may take extra time beyond the limit.
func (p *Program) await(ctx context.Context, extra time.Duration) (reply Reply, err error) {
	margin := Limits{Time: extra}
	if !p.isCommand() {
		margin.Memory = p.build.language.overhead
		defer func() { err = p.build.blameOtherFile(err) }()
	}
	if p.inMode(checked) {
		margin.Time -= p.limits.Time / 4 * 3 // the build without checks then gets the whole limit
	}
	line, err := p.running.await(ctx, p.limits, margin)
	if fault, ok := errors.AsType[*Fault](err); ok && p.isCommand() && p.running.stalled {
		fault.Message += "; the command must answer each line as it comes, and flush its output"
	}
	switch {
	case err == errExited:
		return Reply{}, p.exitError()
	case err != nil:
		return Reply{}, err
	case p.isCommand():
		return parseCommandReply(p.game, line), nil
	}
	return p.parseHarnessReply(line)
}

// Reset ends the process, so that the next call starts with no globals or statics.
func (p *Program) Reset() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stop()
}

// Printed resets the program and returns the end of what its last process printed.
func (p *Program) Printed() string {
	p.Reset()
	if p.isCommand() {
		return p.printed
	}
	return p.build.withUsersName(p.printed)
}

// PrepareTiming resets the program, and drops any run-time checks that would distort its times.
func (p *Program) PrepareTiming(ctx context.Context) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stop()
	return p.dropChecks(ctx)
}

func (p *Program) dropChecks(ctx context.Context) error {
	if !p.inMode(checked) {
		return nil
	}
	b := *p.build
	b.mode = timed
	command, err := b.compile(ctx)
	if err == nil {
		p.build.mode, p.command = timed, command
	}
	return err
}

// Close ends every process that the program started, and removes its files.
func (p *Program) Close() {
	p.Reset()
	if !p.isCommand() {
		os.RemoveAll(p.build.dir)
	}
}

func (p *Program) stop() {
	if p.running != nil {
		p.running.stop()
		p.printed = p.running.printed.String()
	}
	p.running, p.served = nil, 0
}
