//go:build !(amd64 || arm64) || purego

package simd

const widestBuilt = Portable

// Widest is [Portable] in this build, in which the kernels exist only so that their callers compile.
func Widest() Set { return Portable }

const absent = "simd: this build has no vector kernels"

func sweepBlock(Set, *uint64, [][]uint64, int, uint8)         { panic(absent) }
func strip32(Set, *int32, *int32, *int32, *int32, int, int32) { panic(absent) }
func strip64(Set, *int64, *int64, *int64, *int64, int, int64) { panic(absent) }
func orLeaves(Set, *Leaf, *Leaf, int)                         { panic(absent) }
func transpose(Set, *[64]Leaf)                                { panic(absent) }
func settleRows(Set, []Leaf, int, []int32, []int32, *Leaf)    { panic(absent) }
