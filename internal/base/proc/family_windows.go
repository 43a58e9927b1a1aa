package proc

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// longestStarvation is how long Windows lets a thread that is ready go without a core.
const longestStarvation = 5 * time.Second

var getProcessMemoryInfo = windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")

// family is a child and its descendants.
type family struct {
	root     uint32
	born     int64
	cpu      time.Duration
	advanced time.Time // when cpu last changed
}

func newFamily(root int, _ string) *family {
	born, _ := inspect(uint32(root))
	return &family{root: uint32(root), born: born, advanced: time.Now()}
}

// kill has nothing to add: no descendant can leave the child's job object.
func (f *family) kill() {}

func (f *family) clocks() Clocks { return Clocks{} }

func (f *family) sample() Usage {
	var total Usage
	snapshot, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPPROCESS, 0)
	if err != nil {
		return total
	}
	defer windows.CloseHandle(snapshot)
	belongs := map[uint32]bool{f.root: true}
	entry := windows.ProcessEntry32{Size: uint32(unsafe.Sizeof(windows.ProcessEntry32{}))}
	for err := windows.Process32First(snapshot, &entry); err == nil; err = windows.Process32Next(snapshot, &entry) {
		if entry.ProcessID != f.root && !belongs[entry.ParentProcessID] {
			continue
		}
		// An older process only names a parent whose number has since been reused.
		if born, used := inspect(entry.ProcessID); born >= f.born {
			belongs[entry.ProcessID] = true
			total.CPU += used.CPU
			total.Memory += used.Memory
		}
	}
	if total.CPU != f.cpu {
		f.cpu, f.advanced = total.CPU, time.Now()
	}
	total.Busy = time.Since(f.advanced) < longestStarvation
	return total
}

// memoryCounters is PROCESS_MEMORY_COUNTERS.
type memoryCounters struct {
	size       uint32
	_          uint32
	_          uintptr
	workingSet uintptr
	_          [6]uintptr
}

// inspect returns when a process started, and what it has used.
func inspect(pid uint32) (born int64, used Usage) {
	handle, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, pid)
	if err != nil {
		return 0, used
	}
	defer windows.CloseHandle(handle)
	var creation, end, kernel, user windows.Filetime
	if windows.GetProcessTimes(handle, &creation, &end, &kernel, &user) != nil {
		return 0, used
	}
	for _, spent := range []windows.Filetime{kernel, user} {
		used.CPU += time.Duration(int64(spent.HighDateTime)<<32|int64(spent.LowDateTime)) * 100
	}
	counters := memoryCounters{size: uint32(unsafe.Sizeof(memoryCounters{}))}
	getProcessMemoryInfo.Call(uintptr(handle), uintptr(unsafe.Pointer(&counters)), uintptr(counters.size))
	used.Memory = uint64(counters.workingSet)
	return creation.Nanoseconds(), used
}
