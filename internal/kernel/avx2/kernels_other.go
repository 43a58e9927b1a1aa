//go:build !amd64 || purego

package avx2

const absent = "avx2: this build has no vector kernels"

// Built tells whether the kernels are part of this build.
const Built = false

// Available is false in this build, in which the kernels exist only so that their callers compile.
func Available() bool { return false }

func SweepRow(row, previous *Row, sources []Source, spare uint64) { panic(absent) }
func Strip32(ends, edge *int32, rounds int)                       { panic(absent) }
func Strip64(ends, edge *int64, rounds int)                       { panic(absent) }
