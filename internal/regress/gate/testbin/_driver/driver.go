// This file is compiled into Go's own testing package; ../driver.go says how, and why. It may use
// only what every supported release of that package has, and packages that it imports anyway.

package testing

import (
	"fmt"
	"internal/sysinfo"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"time"
)

var (
	driverTag      = os.Getenv("SOLVEBENCH_DRIVER") // starts each message; "" in an ordinary run
	driverCommands = os.Stdin
	driverMessages = os.Stdout
	driverDone     bool // the commands have ended, so the remaining benchmarks are skipped
	driverInBurst  bool
	driverStops    int // calls of StopTimer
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
		var iterations, burst int
		if _, err := fmt.Fscanln(driverCommands, &iterations, &burst); err != nil {
			driverDone = true
		}
		b.benchTime.n = iterations // which B.Loop reads
		runtime.GOMAXPROCS(cpuList[0])
		switch {
		case driverDone || iterations == 0:
			goOn = false
		case burst > 0:
			goOn = driverBurst(b, iterations, burst)
		default:
			goOn = driverSample(b, iterations)
		}
	}
	return true
}

// driverSample runs b once, as go test does, and reports whether it can run again.
func driverSample(b *B, iterations int) bool {
	var (
		elapsed       time.Duration
		threads       [2]map[string][2]int64
		stops         int
		benchmarkFunc = b.benchFunc
	)
	b.benchFunc = func(b *B) {
		b.StopTimer()
		threads[0], driverStops = driverThreads(), 0
		b.ResetTimer()
		b.StartTimer()
		start := time.Now()
		benchmarkFunc(b)
		elapsed, stops = time.Since(start), driverStops
		b.StopTimer()
		threads[1] = driverThreads()
	}
	gaveResult := driverCall(b, func() { b.runN(iterations) })
	if b.benchFunc = benchmarkFunc; !gaveResult {
		return false
	}
	var details strings.Builder
	for id, after := range threads[1] {
		fmt.Fprintf(&details, " thread %d %d", after[0]-threads[0][id][0], after[1]-threads[0][id][1])
	}
	for unit, value := range b.extra {
		fmt.Fprintf(&details, " metric %q %v", unit, value)
	}
	driverSend("result %d %d %d %d %d %d %d %d%s", cpuList[0], int64(b.duration), int64(elapsed), b.bytes,
		b.netAllocs, b.netBytes, memStats.NextGC, stops, details.String())
	return true
}

// driverBurst runs b several times in a row, without the collection that starts an ordinary run.
func driverBurst(b *B, iterations, runs int) bool {
	var times strings.Builder
	driverInBurst = true
	gaveResult := driverCall(b, func() {
		for i := 0; i < runs && !b.Failed(); i++ {
			b.runN(iterations)
			fmt.Fprint(&times, " ", int64(b.duration))
		}
	})
	if driverInBurst = false; gaveResult {
		driverSend("result%s", times.String())
	}
	return gaveResult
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
