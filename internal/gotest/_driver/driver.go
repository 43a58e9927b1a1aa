// This file is compiled into Go's own testing package; ../driver.go says how, and why. It may use
// only what every supported release of Go has.

package testing

import (
	"fmt"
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

	driverCurrent *B // the benchmark at which the process stands
	// The last command.
	driverIterations           int
	driverInDuet, driverInLoop bool

	driverPanicking bool
	driverCollected uint64 // the bytes that had been allocated at the last forced collection
)

// driverSample is the state of the run that is under way.
var driverSample struct {
	start                time.Time
	processor, collector time.Duration
	threads              map[string][2]int64
	stops                int // calls of StopTimer
	procs                int // GOMAXPROCS, outside a duet
	// In a duet, a second timer follows the first and counts processor time.
	duetStarted, duetTimed time.Duration
}

func init() {
	if driverTag != "" {
		os.Unsetenv("SOLVEBENCH_DRIVER") // a benchmark may start its own binary
		os.Stdin, _ = os.Open(os.DevNull)
	}
}

// driverSend starts a new line, as the benchmark may have left one unfinished.
func driverSend(format string, args ...interface{}) {
	fmt.Fprintf(driverMessages, "\n%s %s\n", driverTag, fmt.Sprintf(format, args...))
}

// driverVisit offers b to the controller, and runs it as often as that asks. It returns false if
// there is no controller. It adds no goroutine to those of go test, which a check for leaks would see.
func driverVisit(b *B) bool {
	if driverTag == "" || driverCurrent != nil && b.parent != &driverCurrent.common { // as under testing.Benchmark
		return false
	}
	if driverDone {
		return true
	}
	driverSend("at %q", b.name)
	if runtime.GOMAXPROCS(cpuList[0]); !driverAwait() {
		return true
	}
	parent := driverCurrent
	driverCurrent = b
	b.run1()
	driverCurrent = parent
	if driverPanicking {
		time.Sleep(5 * time.Second) // the panic will end the process with its own message
		b.Fail()
	}
	switch {
	case b.Failed():
		fmt.Fprintf(driverMessages, "\n%s", b.output)
		driverSend("failed")
	case b.Skipped():
		driverSend("skipped")
	default:
		driverSend("done")
	}
	return true
}

// driverAwait waits for a command, and reports whether that asks for a run. It then does all that
// comes before the run, so that the two sides of a duet start at the same time.
func driverAwait() bool {
	const littleGarbage = 256 << 10
	if _, err := fmt.Fscanln(driverCommands, &driverIterations, &driverInDuet, &driverInLoop); err != nil {
		driverDone = true
	}
	if driverDone || driverIterations == 0 {
		driverIterations, driverInDuet = 0, false
		return false
	}
	// As under go test, a run starts without the garbage of the one before.
	if driverCollected == 0 || memStats.TotalAlloc-driverCollected > littleGarbage {
		runtime.GC()
		driverCollected = memStats.TotalAlloc
	}
	if driverInDuet {
		driverSample.procs = runtime.GOMAXPROCS(1) // or the collector's idle workers would spin on the one core
		driverSend("ready")
		fmt.Fscanln(driverCommands, new(string))
	}
	return true
}

// driverRun stands for the first run of a benchmark. It calls the function once for each command,
// unless the function stays in B.Loop and takes the commands there.
func driverRun(b *B) {
	if b != driverCurrent {
		b.runN(1)
		return
	}
	returned, function := false, b.benchFunc
	defer func() { driverPanicking = driverPanicking || !returned && !b.Failed() && !b.Skipped() }()
	var result string
	b.benchFunc = func(b *B) {
		b.StopTimer()
		driverBegin()
		b.ResetTimer()
		b.StartTimer()
		function(b)
		if !b.hasSub.Load() && driverIterations > 0 {
			result = driverEnd(b)
		}
	}
	for {
		result, b.output = "", nil
		b.benchTime.n = driverIterations // which B.Loop reads
		if b.runN(driverIterations); result == "" || b.Failed() || !driverReport(result) {
			break
		}
	}
	returned = true
}

func driverBegin() {
	s := &driverSample
	s.threads, s.collector, s.stops, s.duetTimed = driverThreads(), driverCollectorTime(), 0, 0
	s.processor, s.start = driverProcessorTime(), time.Now()
}

// driverEnd stops the timer, and returns the figures of the run.
func driverEnd(b *B) string {
	s := &driverSample
	stops := s.stops
	b.StopTimer()
	elapsed, processor := time.Since(s.start), driverProcessorTime()-s.processor
	threads, collector, timed := driverThreads(), driverCollectorTime()-s.collector, b.duration
	if driverInDuet {
		timed = s.duetTimed
		runtime.GOMAXPROCS(s.procs)
	}
	var figures strings.Builder
	fmt.Fprintf(&figures, "%d %d %d %d %d %d %d %d %d %d %d", cpuList[0], timed, elapsed, processor, collector,
		b.bytes, b.netAllocs, b.netBytes, memStats.NextGC, stops, driverResets)
	for id, after := range threads {
		fmt.Fprintf(&figures, " thread %d %d", after[0]-s.threads[id][0], after[1]-s.threads[id][1])
	}
	for unit, value := range b.extra {
		fmt.Fprintf(&figures, " metric %q %v", unit, value)
	}
	return figures.String()
}

// driverReport sends the figures of a run, and reports whether another run is to follow.
func driverReport(figures string) bool {
	// This waits for a collection that is under way, which would otherwise run in the other side's turn.
	debug.SetGCPercent(debug.SetGCPercent(-1))
	driverSend("result %s", figures)
	return driverAwait()
}

func driverStart() {
	driverMarkTimer(true)
	if driverInDuet {
		driverSample.duetStarted = driverProcessorTime()
	}
}

func driverReset(b *B) {
	driverResets++
	if driverSample.duetTimed = 0; b.timerOn {
		driverStart()
	}
}

func driverStop(b *B) {
	driverMarkTimer(false)
	if driverSample.stops++; driverInDuet && b.timerOn {
		driverSample.duetTimed += driverProcessorTime() - driverSample.duetStarted
	}
}

// driverCollectorTime returns how long the collector's background workers ran in the cycles that have ended.
func driverCollectorTime() time.Duration {
	seconds := []metrics.Sample{{Name: "/cpu/classes/gc/mark/dedicated:cpu-seconds"}, {Name: "/cpu/classes/gc/mark/idle:cpu-seconds"}}
	metrics.Read(seconds)
	return time.Duration((seconds[0].Value.Float64() + seconds[1].Value.Float64()) * float64(time.Second))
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
		if entry.Name() == fmt.Sprint(driverMonitor) { // which wakes often, and for which nothing waits
			continue
		}
		var times [2]int64
		text, _ := os.ReadFile("/proc/self/task/" + entry.Name() + "/schedstat")
		if _, err := fmt.Sscan(string(text), &times[0], &times[1]); err == nil {
			threads[entry.Name()] = times
		}
	}
	return threads
}
