package lang

import (
	"context"
	"fmt"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
)

// Limits is the most that one case may use, its child processes included.
type Limits struct {
	Time   time.Duration // of CPU, or of waiting with nothing to do
	Memory uint64
}

// DefaultLimits are far above LeetCode's, so that no solution accepted there passes them.
func DefaultLimits() Limits {
	return Limits{Time: 20 * time.Second, Memory: 2 << 30}
}

const (
	// CountingTime is the time limit of a [Program.Counter]. It is not the user's, since counting slows
	// a solution down. Callers stop long before it, unless the steps leap from one size to the next.
	CountingTime = 10 * time.Second
	// startUpTime is added to the limit while a process starts and loads the solution.
	startUpTime = 5 * time.Second
	// batchTime is added to the limit for a batch of quick calls, whose inputs must first be copied.
	batchTime = 5 * time.Second
)

// Validate refuses limits that no solution could keep, or that would overflow.
func (l Limits) Validate() error {
	const (
		leastMemory = 16 << 20 // a program that does nothing takes nearly this
		leastTime   = time.Millisecond
		mostTime    = 10 * 366 * 24 * time.Hour
	)
	switch {
	case l.Memory < leastMemory:
		return fmt.Errorf("no program runs in %s; give --memory-limit a size of at least %s, such as 512MiB",
			display.Bytes(float64(l.Memory)), display.Bytes(leastMemory))
	case l.Time < leastTime || l.Time > mostTime:
		return fmt.Errorf("cannot hold a case to %v; give --time-limit a time from %v to ten years, such as 2s", l.Time, leastTime)
	}
	return nil
}

// mayHaveOverrun reports whether a case that was answered may have passed the time limit between
// two samples of its process, which are too far apart to hold a short limit.
func (p *Program) mayHaveOverrun(reply Reply) bool {
	const unseen = 4 * sampleInterval // before the first sample and after the last, if they come late
	includesStartUp := reply.RoundTrip && p.served == 0
	return !p.inMode(counted) && reply.Calls == 1 && !includesStartUp &&
		reply.Elapsed > p.limits.Time && p.running.spent+unseen > p.limits.Time
}

// confirmOverrun repeats a case, and returns a [*Fault] if two tries pass the limit before one keeps
// it. One is not enough, since the whole machine may have paused. The time that a try waited for a core
// is taken off. That can take off too much, so a try that keeps the limit only then counts neither way.
func (p *Program) confirmOverrun(ctx context.Context, in impl.Input, roundTrip bool) error {
	const tries = 5
	var earlier time.Duration // the first overrun
	for range tries {
		if !roundTrip { // a fresh process remembers no answers, but its start must not be timed
			p.stop()
		}
		if err := p.ensureRunning(ctx); err != nil {
			return err
		}
		before := p.running.family.Clocks()
		reply, err := p.exchange(ctx, in, 1)
		if err != nil || reply.Elapsed <= p.limits.Time {
			return err
		}
		after := p.running.family.Clocks()
		// Other threads' waiting is in the sum too, so the time spent running is a floor.
		own := max(reply.Elapsed-max(0, after.Queued-before.Queued), min(reply.Elapsed, after.Running-before.Running))
		switch {
		case own <= p.limits.Time:
		case earlier == 0:
			earlier = own
		default:
			return overLimit(TooSlow, "took %s, and the limit is %v", display.Seconds(min(earlier, own).Seconds()), p.limits.Time)
		}
	}
	return nil
}
