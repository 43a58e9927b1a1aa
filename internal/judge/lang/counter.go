package lang

import (
	"context"
	"errors"
	"time"

	"example.com/solvebench/impl"
)

// CountingTime is the limit for one counted call. It is not the user's, since counting slows a
// solution down. Callers stop long before it, unless the steps leap from one size to the next.
const CountingTime = 10 * time.Second

// Counter runs a build of a solution that counts its steps: the lines or the blocks of its own code
// that it runs. The same input gives the same count on every run. Work inside a library is not counted.
type Counter struct {
	// Slow marks a language in which a counted step takes some fifty times as long as in the others.
	Slow bool

	program *Program
	bytes   int64
}

// Counter builds the solution for counting. The caller must [Counter.Reset] it when done, and
// before it closes the program.
func (p *Program) Counter(ctx context.Context) (*Counter, error) {
	if p.launch.counting == nil {
		return nil, errors.New("a command's steps cannot be counted")
	}
	launch, err := p.launch.counting(ctx)
	if err != nil {
		return nil, err
	}
	return &Counter{Slow: launch.traced, program: &Program{Language: p.Language, game: p.game, launch: launch, missing: p.missing,
		limits: Limits{Time: CountingTime, Memory: p.limits.Memory}, counts: true}}, nil
}

// Count returns the steps of one call.
func (c *Counter) Count(ctx context.Context, in impl.Input) (int64, error) {
	reply, err := c.program.Call(ctx, in, 1)
	c.bytes = reply.bytes
	return int64(reply.Elapsed), err
}

// LastBytes returns what the last call allocated, or 0 in a language that does not tell.
func (c *Counter) LastBytes() int64 { return c.bytes }

// LastTime is roughly how long the last call ran or slept. Waiting for a core is not part of it.
func (c *Counter) LastTime() time.Duration { return c.program.running.spent }

// Reset ends the process, so that the next call starts with no globals or statics.
func (c *Counter) Reset() { c.program.Reset() }
