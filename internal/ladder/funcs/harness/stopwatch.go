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

// A Sample is the totals of some timed calls.
type Sample struct {
	Elapsed       time.Duration
	Building      time.Duration // of the processor, for new arguments while the clock was stopped
	Allocs, Bytes uint64
	// Threads holds how long each thread ran, and how long it waited for a processor. Only Linux tells.
	Threads map[string][2]time.Duration
	// Profiles holds those of the processor and of allocations, as cpu and mem, if they were asked for.
	Profiles map[string][]byte
}

// add times some calls.
func (s *Sample) add(calls func()) {
	var before, after runtime.MemStats
	threads := threadClocks()
	runtime.ReadMemStats(&before)
	start := time.Now()
	calls()
	s.Elapsed += time.Since(start)
	runtime.ReadMemStats(&after)
	s.Allocs, s.Bytes = s.Allocs+after.Mallocs-before.Mallocs, s.Bytes+after.TotalAlloc-before.TotalAlloc
	for id, now := range threadClocks() {
		sum, then := s.Threads[id], threads[id]
		s.Threads[id] = [2]time.Duration{sum[0] + now[0] - then[0], sum[1] + now[1] - then[1]}
	}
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

// sample times r.Rounds calls with each input. With r.Profile, it also takes a profile of the
// processor and one of allocations. It uses runtime/pprof, since the user's module may have no
// other profiler.
func (w *worker) sample(r Request) Sample {
	if !reflect.DeepEqual(w.timedInputs, r.Inputs) {
		w.timedInputs = r.Inputs
		w.repeat, w.copies = w.Repeater(r.Version, r.Inputs)
	}
	var cpu, memory bytes.Buffer
	if r.Profile {
		if err := pprof.StartCPUProfile(&cpu); err != nil {
			panic(err)
		}
	}
	s, stopped := Sample{Threads: map[string][2]time.Duration{}}, clock()
	w.repeat(r.Rounds, func(calls func()) {
		if w.copies {
			s.Building += clock() - stopped
			runtime.GC() // of what the building left
		}
		s.add(calls)
		stopped = clock()
	})
	if r.Profile {
		pprof.StopCPUProfile()
		runtime.GC() // the profile is that of the last collection
		pprof.Lookup("allocs").WriteTo(&memory, 0)
		s.Profiles = map[string][]byte{"cpu": cpu.Bytes(), "mem": memory.Bytes()}
	}
	return s
}
