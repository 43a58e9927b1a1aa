//go:build go1.21

package harness

import (
	"bytes"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"runtime/pprof"
	"time"
)

// A Loop takes the arguments of several calls, and returns a function that makes so many calls,
// with each set of arguments in turn. It is generated for the signature, so that no reflection
// is timed.
type Loop func(calls [][]reflect.Value) (run func(times int))

// A Sample is the totals of some timed calls.
type Sample struct {
	Calls         int
	Elapsed       time.Duration
	Allocs, Bytes uint64
	// Threads holds how long each thread ran, and how long it waited for a processor. Only Linux tells.
	Threads map[string][2]time.Duration
}

// threadClocks returns the present totals for Sample.Threads.
func threadClocks() map[string][2]time.Duration {
	clocks := map[string][2]time.Duration{}
	entries, _ := os.ReadDir("/proc/self/task")
	for _, entry := range entries {
		var ran, waited time.Duration
		text, _ := os.ReadFile("/proc/self/task/" + entry.Name() + "/schedstat")
		fmt.Sscan(string(text), &ran, &waited)
		clocks[entry.Name()] = [2]time.Duration{ran, waited}
	}
	return clocks
}

// timedInputs is what a worker knows of the inputs that it timed last.
type timedInputs struct {
	inputs   []Input
	run      func(times int) // nil if a call changes its arguments
	perRound time.Duration   // of one call with each input, and of building the arguments if they change
}

// prepare builds the arguments, and makes a first call with each to warm up.
func (w *Worker) prepare(r Request) {
	if reflect.DeepEqual(w.timed.inputs, r.Inputs) {
		return
	}
	start := clock()
	calls := w.buildCalls(r, len(r.Inputs))
	building := clock() - start
	var all []reflect.Value
	for _, args := range calls {
		all = append(all, args...)
	}
	before, run := encodeAll(all), w.Loops[r.Version](calls)
	elapsed := busyTime(func() { run(len(calls)) })
	if w.Generate != nil && hasHiddenState(Decode(before)) || !bytes.Equal(before, encodeAll(all)) {
		w.timed = timedInputs{inputs: r.Inputs, perRound: elapsed + building}
		return
	}
	// Only a run of some length shows the time of a quick call.
	rounds := 1
	for elapsed < time.Millisecond {
		rounds *= 4
		elapsed = busyTime(func() { run(rounds * len(calls)) })
	}
	w.timed = timedInputs{inputs: r.Inputs, run: run, perRound: elapsed / time.Duration(rounds)}
}

// busyTime returns about how long work takes on a quiet machine: its processor time, unless it sleeps.
func busyTime(work func()) time.Duration {
	start, began := clock(), time.Now()
	work()
	return max(clock()-start, time.Since(began)/16)
}

func (w *Worker) buildCalls(r Request, n int) [][]reflect.Value {
	calls := make([][]reflect.Value, n)
	for i := range calls {
		calls[i] = w.arguments(r.Version, r.Inputs[i%len(r.Inputs)])
	}
	return calls
}

// sample times calls for about r.Limit, each input equally often. A call that changes its
// arguments gets a copy of its own, which is built before the clock starts.
func (w *Worker) sample(r Request) (s Sample) {
	const mostCopies = 1 << 14
	w.prepare(r)
	rounds := int(max(r.Limit/max(w.timed.perRound, 1), 1))
	run := w.timed.run
	if s.Calls = rounds * len(r.Inputs); run == nil {
		s.Calls = min(rounds, mostCopies/len(r.Inputs)) * len(r.Inputs)
		run = w.Loops[r.Version](w.buildCalls(r, s.Calls))
		runtime.GC() // of what the building left
	}
	var before, after runtime.MemStats
	threads := threadClocks()
	runtime.ReadMemStats(&before)
	start := time.Now()
	run(s.Calls)
	s.Elapsed = time.Since(start)
	if w.timed.run != nil { // a pause may have lengthened the first estimate
		w.timed.perRound = min(w.timed.perRound, s.Elapsed/time.Duration(rounds))
	}
	runtime.ReadMemStats(&after)
	s.Allocs, s.Bytes, s.Threads = after.Mallocs-before.Mallocs, after.TotalAlloc-before.TotalAlloc, threadClocks()
	for id, now := range s.Threads {
		s.Threads[id] = [2]time.Duration{now[0] - threads[id][0], now[1] - threads[id][1]}
	}
	return s
}

// profile writes a profile of the processor and one of allocations.
func (w *Worker) profile(r Request) {
	must := func(err error) {
		if err != nil {
			panic(err)
		}
	}
	w.prepare(r)
	var cpu, memory bytes.Buffer
	must(pprof.StartCPUProfile(&cpu))
	w.sample(r)
	pprof.StopCPUProfile()
	runtime.GC() // the profile is that of the last collection
	must(pprof.Lookup("allocs").WriteTo(&memory, 0))
	must(os.WriteFile(r.Path+"cpu.pprof", cpu.Bytes(), 0o666))
	must(os.WriteFile(r.Path+"mem.pprof", memory.Bytes(), 0o666))
}
