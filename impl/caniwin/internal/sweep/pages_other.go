//go:build !linux

package sweep

// AdviseHugePages does nothing, as only Linux takes such advice.
func AdviseHugePages[T uint64 | [8]uint64]([]T) {}
