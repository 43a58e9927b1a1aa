// This file keeps the work that a benchmark does not time out of its profiles.

package testing

import (
	"context"
	"runtime"
	"runtime/pprof"
	"strconv"
)

// driverResets counts the calls of ResetTimer in this process.
var driverResets int

// driverMarkTimer tells the profilers whether the timer runs. Allocations are recorded only while it does.
// Samples of the processor get the label that ../profile.go reads: the number of resets so far, or "off".
func driverMarkTimer(running bool) {
	if driverTag != "" && *memProfileRate > 0 {
		if runtime.MemProfileRate = 0; running {
			runtime.MemProfileRate = *memProfileRate
		}
	}
	if driverTag != "" && *cpuProfile != "" {
		label := "off"
		if running {
			label = strconv.Itoa(driverResets)
		}
		pprof.SetGoroutineLabels(pprof.WithLabels(context.Background(), pprof.Labels("solvebench-timer", label)))
	}
}
