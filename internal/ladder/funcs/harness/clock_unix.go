//go:build go1.21 && unix

package harness

import (
	"syscall"
	"time"
)

// clock returns the processor time of this process, which other programs do not add to.
func clock() time.Duration {
	var usage syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
