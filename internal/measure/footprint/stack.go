package footprint

import (
	"runtime"
	"unsafe"
)

// stackGauge follows a recursion from within, at every state. Walking the stack each time would
// take as long as the stack is deep, so it walks only when the stack's address is news: at the
// start, and after the runtime has moved the stack.
type stackGauge struct {
	deepest int64
	frame   int64 // the bytes of one call, or 0 until two depths have been seen

	address, depth int64 // the lowest point seen since the last walk
	callers        []uintptr
}

func (g *stackGauge) probe(states int64) (next int64) {
	switch here := stackAddress(); {
	case g.address <= here && here <= g.address+g.depth*g.frame:
	case here == g.address-g.frame:
		g.address, g.depth = here, g.depth+1
	default:
		depth := g.walk()
		g.learnFrame(g.address-here, depth-g.depth)
		g.address, g.depth = stackAddress(), depth // the walk may have moved the stack
	}
	g.deepest = max(g.deepest, g.depth)
	return states + 1
}

func (g *stackGauge) learnFrame(bytes, calls int64) {
	const largest = 1 << 10 // a longer step is a move to another stack
	if g.frame == 0 && calls != 0 && bytes/calls > 0 && bytes/calls < largest {
		g.frame = bytes / calls
	}
}

func (g *stackGauge) bytes() int64 { return g.deepest * g.frame }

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
