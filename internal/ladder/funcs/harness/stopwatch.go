//go:build go1.21

package harness

import (
	"bytes"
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
}

// timedInputs is what a worker knows of the inputs that it timed last.
type timedInputs struct {
	inputs  []Input
	run     func(times int) // nil if a call changes its arguments
	perCall time.Duration   // with the building of arguments that a call changes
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
	start = clock()
	run(len(calls))
	elapsed := clock() - start
	if w.Generate != nil && hasHiddenState(Decode(before)) || !bytes.Equal(before, encodeAll(all)) {
		run, elapsed = nil, elapsed+building
	}
	w.timed = timedInputs{inputs: r.Inputs, run: run, perCall: elapsed / time.Duration(len(calls))}
}

func (w *Worker) buildCalls(r Request, n int) [][]reflect.Value {
	calls := make([][]reflect.Value, n)
	for i := range calls {
		calls[i] = w.arguments(r.Version, r.Inputs[i%len(r.Inputs)])
	}
	return calls
}

// sample times calls for about r.Limit, each input equally often. A call that changes its
// arguments gets a copy of its own, which is built while the clock is stopped.
func (w *Worker) sample(r Request) (s Sample) {
	w.prepare(r)
	perRound := max(w.timed.perCall, 1) * time.Duration(len(r.Inputs))
	rounds := int(max(r.Limit/8/perRound, 1))
	for start := time.Now(); s.Calls == 0 || time.Since(start) < r.Limit; {
		times, run := rounds*len(r.Inputs), w.timed.run
		if run == nil {
			run = w.Loops[r.Version](w.buildCalls(r, times))
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		began := time.Now()
		run(times)
		elapsed := time.Since(began)
		runtime.ReadMemStats(&after)
		s.Calls, s.Elapsed = s.Calls+times, s.Elapsed+elapsed
		s.Allocs, s.Bytes = s.Allocs+after.Mallocs-before.Mallocs, s.Bytes+after.TotalAlloc-before.TotalAlloc
		if w.timed.run != nil && elapsed < r.Limit/16 {
			rounds *= 2
		}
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
