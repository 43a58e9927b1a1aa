//go:build !purego

package simd

import "golang.org/x/sys/cpu"

const widestBuilt = AVX512

// Widest is the set with the widest vectors that this build and this processor can run.
func Widest() Set {
	switch {
	case !cpu.X86.HasAVX2:
		return Portable
	case cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW:
		return AVX512
	}
	return AVX2
}

func sweepBlock(s Set, block *uint64, sources [][]uint64, rows int, least uint8) {
	if s == AVX512 {
		sweepAVX512(block, sources, rows, least)
	} else {
		sweepAVX2(block, sources, rows, least)
	}
}

func strip32(s Set, scores, left, right, edge *int32, rounds int, lift int32) {
	if s == AVX512 {
		strip32AVX512(scores, left, right, edge, rounds, lift)
	} else {
		strip32AVX2(scores, left, right, edge, rounds, lift)
	}
}

func strip64(s Set, scores, left, right, edge *int64, rounds int, lift int64) {
	if s == AVX512 {
		strip64AVX512(scores, left, right, edge, rounds, lift)
	} else {
		strip64AVX2(scores, left, right, edge, rounds, lift)
	}
}

func orLeaves(s Set, target, source *Leaf, leaves int) {
	if s == AVX512 {
		orLeavesAVX512(target, source, leaves)
	} else {
		orLeavesAVX2(target, source, leaves)
	}
}

func transpose(s Set, tile *[64]Leaf) {
	if s == AVX512 {
		transposeAVX512(tile)
	} else {
		transposeAVX2(tile)
	}
}

func settleRows(s Set, rows []Leaf, first int, starts, successors []int32, live *Leaf) {
	if s == AVX512 {
		settleRowsAVX512(rows, first, starts, successors, live)
	} else {
		settleRowsAVX2(rows, first, starts, successors, live)
	}
}

//go:noescape
func sweepAVX2(block *uint64, sources [][]uint64, rows int, least uint8)

//go:noescape
func strip32AVX2(scores, left, right, edge *int32, rounds int, lift int32)

//go:noescape
func strip64AVX2(scores, left, right, edge *int64, rounds int, lift int64)

//go:noescape
func sweepAVX512(block *uint64, sources [][]uint64, rows int, least uint8)

//go:noescape
func strip32AVX512(scores, left, right, edge *int32, rounds int, lift int32)

//go:noescape
func strip64AVX512(scores, left, right, edge *int64, rounds int, lift int64)

//go:noescape
func orLeavesAVX2(target, source *Leaf, leaves int)

//go:noescape
func transposeAVX2(tile *[64]Leaf)

//go:noescape
func orLeavesAVX512(target, source *Leaf, leaves int)

//go:noescape
func transposeAVX512(tile *[64]Leaf)

//go:noescape
func settleRowsAVX2(rows []Leaf, first int, starts, successors []int32, live *Leaf)

//go:noescape
func settleRowsAVX512(rows []Leaf, first int, starts, successors []int32, live *Leaf)
