// Package meter counts a solver's states and stops it on cancellation, so that the solver itself
// can read like a textbook, with no context and no error.
package meter

import "context"

// pollEvery states is well under a millisecond for most solvers, and too rare to show in a profile.
const pollEvery = 1 << 12

// Meter belongs to one call and one goroutine.
type Meter struct {
	states, nextPoll int64
	ctx              context.Context
	probe            Probe
}

// Probe is called on the solver's own stack, at the first count and then at the first count that
// reaches the number it last returned. It can measure recursion depth and memory in use.
type Probe func(states int64) (next int64)

type probeKey struct{}

// WithProbe returns a context under which metered solvers call probe.
func WithProbe(ctx context.Context, probe Probe) context.Context {
	return context.WithValue(ctx, probeKey{}, probe)
}

// cancelled unwinds the solver's recursion.
type cancelled struct{ err error }

// Run calls solve with a new meter, and returns its result and the states that it counted.
func Run[R bool | int64](ctx context.Context, solve func(*Meter) R) (result R, states int64, err error) {
	m := &Meter{ctx: ctx, nextPoll: pollEvery}
	if probe, ok := ctx.Value(probeKey{}).(Probe); ok {
		m.probe, m.nextPoll = probe, 0
	}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case cancelled:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	result = solve(m)
	return result, m.states, nil
}

// Tick counts one state.
func (m *Meter) Tick() { m.Add(1) }

// Add counts several states. Tables count a row at a time: a tick per cell would show in the time.
func (m *Meter) Add(states int) {
	m.states += int64(states)
	if m.states >= m.nextPoll {
		m.poll()
	}
}

func (m *Meter) poll() {
	if err := m.ctx.Err(); err != nil {
		panic(cancelled{err})
	}
	m.nextPoll = m.states + pollEvery
	if m.probe != nil {
		m.nextPoll = m.probe(m.states)
	}
}
