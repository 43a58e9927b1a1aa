package sweep

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// AdviseHugePages asks for pages of 2 MiB, which spares a large sweep about a fifth of its time in
// page faults and in translating addresses. A kernel that refuses changes nothing else.
func AdviseHugePages[T uint64 | [8]uint64](memory []T) {
	const leastBytes = 4 << 20
	if bytes := len(memory) * int(unsafe.Sizeof(memory[0])); bytes >= leastBytes {
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&memory[0])), bytes), unix.MADV_HUGEPAGE)
	}
}
