package gotest

import (
	"fmt"
	"os"
	"strconv"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// timeSlice makes the kernel switch between two processes on a core at its first chance, which is its
// next tick or the next time that a thread wakes there. A kernel before 6.12 ignores it.
const timeSlice = 400 * time.Microsecond

// freeCore returns the core on which the caller runs, which the kernel chose for being free.
func freeCore() int {
	var core uint32
	unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&core)), 0, 0)
	return int(core)
}

// confine keeps a process on one core until release is called.
func confine(pid int, core int) (release func(), err error) {
	var before, one unix.CPUSet
	if err := unix.SchedGetaffinity(pid, &before); err != nil {
		return nil, err
	}
	one.Set(core)
	return func() { schedule(pid, &before, 0) }, schedule(pid, &one, timeSlice)
}

// schedule sets the cores and the time slice of each thread. New threads inherit them.
func schedule(pid int, cores *unix.CPUSet, slice time.Duration) error {
	threads, err := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		if err := scheduleThread(id, cores, slice); err != nil && err != unix.ESRCH {
			return err
		}
	}
	return err
}

func scheduleThread(id int, cores *unix.CPUSet, slice time.Duration) error {
	if attributes, err := unix.SchedGetAttr(id, 0); err == nil {
		attributes.Runtime = uint64(slice)
		unix.SchedSetAttr(id, attributes, 0) // a container may forbid this, and longer slices will do
	}
	return unix.SchedSetaffinity(id, cores)
}
