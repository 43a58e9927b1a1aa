// This file is compiled into Go's own testing package; ../driver.go says how, and why. It may use
// only what every supported release of Go has.

package testing

import (
	"fmt"
	"internal/sysinfo"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"time"
)

var (
	driverTag      = os.Getenv("SOLVEBENCH_DRIVER") // starts each message; "" in an ordinary run
	driverCommands = os.Stdin
	driverMessages = os.Stdout
	driverDone     bool // the commands have ended, so the remaining benchmarks are skipped

	driverStops int // calls of StopTimer

	// In a duet, a second timer follows the first and counts processor time.
	driverInDuet               bool
	driverStarted, driverTimed time.Duration
)

func init() {
	if driverTag != "" {
		os.Unsetenv("SOLVEBENCH_DRIVER") // a benchmark may start its own binary
		os.Stdin, _ = os.Open(os.DevNull)
		driverSend("machine %q %q %q", runtime.GOOS, runtime.GOARCH, sysinfo.CPUName())
	}
}

// driverSend starts a new line, as the benchmark may have left one unfinished.
func driverSend(format string, args ...interface{}) {
	fmt.Fprintf(driverMessages, "\n%s %s\n", driverTag, fmt.Sprintf(format, args...))
}

// driverVisit offers b to the controller, and runs it as often as that asks. It returns false
// if there is no controller.
func driverVisit(b *B) bool {
	if driverTag == "" {
		return false
	}
	if !driverDone {
		driverSend("at %q", b.name)
	}
	for goOn := true; goOn && !driverDone; {
		var iterations int
		if _, err := fmt.Fscanln(driverCommands, &iterations, &driverInDuet); err != nil {
			driverDone = true
		}
		b.benchTime.n = iterations // which B.Loop reads
		if runtime.GOMAXPROCS(cpuList[0]); driverInDuet {
			driverAwaitDuet()
		}
		goOn = !driverDone && iterations > 0 && driverSample(b, iterations)
	}
	return true
}

// driverAwaitDuet does beforehand what would make the two sides start at different times.
func driverAwaitDuet() {
	runtime.GC()
	runtime.GOMAXPROCS(1) // or the collector's idle workers would spin on the one core
	driverSend("ready")
	if _, err := fmt.Fscanln(driverCommands, new(string)); err != nil {
		driverDone = true
	}
}

// driverSample runs b once, as go test does, and reports whether it can run again.
func driverSample(b *B, iterations int) bool {
	var (
		elapsed, processor, collector time.Duration
		threads                       [2]map[string][2]int64
		stops                         int
		benchmarkFunc                 = b.benchFunc
	)
	b.benchFunc = func(b *B) {
		b.StopTimer()
		threads[0], collector, driverStops = driverThreads(), driverCollectorTime(), 0
		processor = driverProcessorTime()
		b.ResetTimer()
		b.StartTimer()
		start := time.Now()
		benchmarkFunc(b)
		elapsed, stops = time.Since(start), driverStops
		b.StopTimer()
		processor = driverProcessorTime() - processor
		threads[1], collector = driverThreads(), driverCollectorTime()-collector
	}
	gaveResult := driverCall(b, func() { b.runN(iterations) })
	if b.benchFunc = benchmarkFunc; !gaveResult {
		return false
	}
	timed := b.duration
	if driverInDuet {
		timed = driverTimed
	}
	var details strings.Builder
	for id, after := range threads[1] {
		fmt.Fprintf(&details, " thread %d %d", after[0]-threads[0][id][0], after[1]-threads[0][id][1])
	}
	for unit, value := range b.extra {
		fmt.Fprintf(&details, " metric %q %v", unit, value)
	}
	driverSend("result %d %d %d %d %d %d %d %d %d %d%s", cpuList[0], timed, elapsed, processor, collector,
		b.bytes, b.netAllocs, b.netBytes, memStats.NextGC, stops, details.String())
	return true
}

// driverDuetClock leaves out the runtime's monitor. That wakes a hundred times in the first
// milliseconds after a pause, and would count against the side that had paused for longer.
func driverDuetClock() time.Duration { return driverProcessorTime() - driverMonitorTime() }

func driverStart() {
	if driverInDuet {
		driverStarted = driverDuetClock()
	}
}

func driverReset() {
	driverTimed = 0
	driverStart()
}

func driverStop(b *B) {
	if driverStops++; driverInDuet && b.timerOn {
		driverTimed += driverDuetClock() - driverStarted
	}
}

// driverCollectorTime returns how long the collector's background workers ran in the cycles that have ended.
func driverCollectorTime() time.Duration {
	seconds := []metrics.Sample{{Name: "/cpu/classes/gc/mark/dedicated:cpu-seconds"}, {Name: "/cpu/classes/gc/mark/idle:cpu-seconds"}}
	metrics.Read(seconds)
	return time.Duration((seconds[0].Value.Float64() + seconds[1].Value.Float64()) * float64(time.Second))
}

// driverCall gives run a goroutine, which B.Fatal and B.Skip may end. Unless b has a result, it
// tells the controller why not.
func driverCall(b *B, run func()) bool {
	ended, returned := make(chan bool), false
	go func() {
		defer close(ended)
		run()
		returned = true
	}()
	<-ended
	if !returned && !b.Failed() && !b.Skipped() {
		time.Sleep(5 * time.Second) // a panic is unwinding, and will end the process with its own message
		b.Fail()
	}
	switch {
	case b.Failed():
		fmt.Fprintf(driverMessages, "\n%s", b.output)
		driverSend("failed")
		return false
	case b.Skipped() || b.hasSub.Load():
		driverSend("done")
		return false
	}
	b.output = nil
	// This waits for a collection that is under way, which would otherwise run in the other side's turn.
	debug.SetGCPercent(debug.SetGCPercent(-1))
	return true
}

// driverThreads returns how long each thread has run, and how long it has waited for a processor,
// in nanoseconds. Only Linux tells.
func driverThreads() map[string][2]int64 {
	if driverInDuet { // whose processor time has no waiting in it
		return nil
	}
	threads := map[string][2]int64{}
	entries, _ := os.ReadDir("/proc/self/task")
	for _, entry := range entries {
		var times [2]int64
		text, _ := os.ReadFile("/proc/self/task/" + entry.Name() + "/schedstat")
		if _, err := fmt.Sscan(string(text), &times[0], &times[1]); err == nil {
			threads[entry.Name()] = times
		}
	}
	return threads
}
