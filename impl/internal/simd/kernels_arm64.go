//go:build !purego

package simd

const widestBuilt = NEON

// Widest is NEON, which every arm64 processor has.
func Widest() Set { return NEON }

func sweepBlock(_ Set, block *uint64, sources [][]uint64, rows int, least uint8) {
	sweepNEON(block, sources, rows, least)
}

func strip32(_ Set, scores, left, right, edge *int32, rounds int, lift int32) {
	strip32NEON(scores, left, right, edge, rounds, lift)
}

func strip64(_ Set, scores, left, right, edge *int64, rounds int, lift int64) {
	strip64NEON(scores, left, right, edge, rounds, lift)
}

const absent = "simd: NEON has no kernels for leaves"

func orLeaves(Set, *Leaf, *Leaf, int)                      { panic(absent) }
func settleRows(Set, []Leaf, int, []int32, []int32, *Leaf) { panic(absent) }
func transpose(Set, *[64]Leaf)                             { panic(absent) }

//go:noescape
func sweepNEON(block *uint64, sources [][]uint64, rows int, least uint8)

//go:noescape
func strip32NEON(scores, left, right, edge *int32, rounds int, lift int32)

//go:noescape
func strip64NEON(scores, left, right, edge *int64, rounds int, lift int64)
