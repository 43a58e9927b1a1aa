package testing

import (
	"syscall"
	"time"
	"unsafe"
)

// driverProcessorTime returns how long all threads of the process have run.
func driverProcessorTime() time.Duration {
	const processClock = 2 // CLOCK_PROCESS_CPUTIME_ID
	var now syscall.Timespec
	syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, processClock, uintptr(unsafe.Pointer(&now)), 0)
	return time.Duration(now.Nano())
}
