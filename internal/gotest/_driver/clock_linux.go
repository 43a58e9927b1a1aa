package testing

import (
	"os"
	"strconv"
	"syscall"
	"time"
	"unsafe"
)

var driverMonitor = driverFindMonitor()

// driverFindMonitor returns the runtime's monitor, which is the second thread of a Go program, or 0.
func driverFindMonitor() int {
	tasks, err := os.Open("/proc/self/task")
	if err != nil {
		return 0
	}
	defer tasks.Close()
	ids, _ := tasks.Readdirnames(2) // in the order in which they started
	if len(ids) < 2 {
		return 0
	}
	id, _ := strconv.Atoi(ids[1])
	return id
}

// driverProcessorTime returns how long the threads of the process have run, less the monitor. That wakes
// a hundred times in the first milliseconds after a pause, and would count against the side that had
// paused for longer.
func driverProcessorTime() time.Duration {
	const processClock = 2 // CLOCK_PROCESS_CPUTIME_ID
	if driverMonitor == 0 {
		return driverReadClock(processClock)
	}
	return driverReadClock(processClock) - driverReadClock(^driverMonitor<<3|6) // as pthread_getcpuclockid makes it
}

func driverReadClock(clock int) time.Duration {
	var now syscall.Timespec
	syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, uintptr(clock), uintptr(unsafe.Pointer(&now)), 0)
	return time.Duration(now.Nano())
}
