package solvers

import (
	"context"
	"runtime"
	"sync"
	"unsafe"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit/meter"
	"example.com/solvebench/internal/problem/oracle"
)

// stackGauge follows a recursion from within, at every state. Walking the stack each time would
// take as long as the stack is deep, so it walks only at an address that it cannot
// place: at the start, and after the runtime has moved the stack.
type stackGauge struct {
	deepest int64
	frame   int64 // the bytes of one call, or 0 until two depths have been seen

	address, depth int64 // the lowest point seen since the last walk
	callers        []uintptr
	longStep       int64 // a frame of largeFrame or more that has been seen only once

	base              int64 // the address at which the call started, until the first state
	entry, entryDepth int64 // the bytes and the depth of the stack at the first state
}

const (
	// A step of this many bytes may be a frame, or a move to another stack.
	largeFrame = 1 << 10
	// reserved is the stack that is made ready before a call, so that it does not move before the
	// first state. The compiler puts no variable of over 128 KiB on the stack.
	reserved     = 8 * reserveFrame
	reserveFrame = 64 << 10
)

// gaugeStack makes one call, and returns its result too.
func gaugeStack(ctx context.Context, solver impl.Solver, in impl.Input) (*stackGauge, impl.Result, error) {
	forget(solver)
	reserve(reserved / reserveFrame)
	stack := &stackGauge{base: stackAddress()}
	result, err := oracle.Call(meter.WithProbe(ctx, stack.probe), solver, in, impl.Options{})
	return stack, result, err
}

// reserve grows the stack by so many frames.
//
//go:noinline
func reserve(frames int) byte {
	var frame [reserveFrame]byte
	if frames > 1 {
		frame[frames] = reserve(frames - 1)
	}
	return frame[frames/2]
}

func (g *stackGauge) probe(states int64) (next int64) {
	switch here := stackAddress(); {
	case g.address <= here && here <= g.address+g.depth*g.frame:
	case here == g.address-g.frame:
		g.address, g.depth = here, g.depth+1
	default:
		depth := g.walk()
		g.learnFrame(g.address-here, depth-g.depth)
		if used := g.base - here; 0 < used && used < reserved {
			g.entry, g.entryDepth = used, depth
		}
		g.base = 0
		g.address, g.depth = stackAddress(), depth // the walk may have moved the stack
	}
	g.deepest = max(g.deepest, g.depth)
	return states + 1
}

// learnFrame sets the size of a frame from the bytes that some calls took. A large one must be seen
// twice, since it could be a move of the stack, and no two moves are equally long.
func (g *stackGauge) learnFrame(bytes, calls int64) {
	if g.frame != 0 || calls == 0 || bytes/calls <= 0 {
		return
	}
	if step := bytes / calls; step < largeFrame || step == g.longStep {
		g.frame = step
	} else {
		g.longStep = step
	}
}

// bytes is the recursion's frames, and any large ones above it, such as a table on the stack.
// Small ones are left out, as they only pass the call on.
func (g *stackGauge) bytes() int64 {
	bytes := g.deepest * g.frame
	if above := g.entry - g.entryDepth*g.frame - ownFrames(); above >= largeFrame {
		bytes += above
	}
	return bytes
}

// ownFrames is the stack that the measurement itself takes, as a solver that does nothing shows.
var ownFrames = sync.OnceValue(func() int64 {
	idle := impl.Solver{Solve: func(ctx context.Context, _ impl.Input, _ impl.Options) (impl.Result, error) {
		_, _, err := meter.Run(ctx, func(count *meter.Meter) bool { count.Tick(); return true })
		return impl.Result{}, err
	}}
	stack, _, _ := gaugeStack(context.Background(), idle, nil) // it cannot fail
	return stack.entry
})

// walk returns the most calls of one function between here and the caller of the solver.
func (g *stackGauge) walk() int64 {
	n := runtime.Callers(0, g.callers)
	for n == len(g.callers) {
		g.callers = make([]uintptr, 2*n+64)
		n = runtime.Callers(0, g.callers)
	}
	var most int64
	calls := map[string]int64{}
	frames := runtime.CallersFrames(g.callers[:n])
	for frame, more := frames.Next(); more && frame.Function != outermost; frame, more = frames.Next() {
		calls[frame.Function]++
		most = max(most, calls[frame.Function])
	}
	return most
}

const outermost = "example.com/solvebench/internal/problem/oracle.Call"

//go:noinline
func stackAddress() int64 {
	var local byte
	return int64(uintptr(unsafe.Pointer(&local)))
}
