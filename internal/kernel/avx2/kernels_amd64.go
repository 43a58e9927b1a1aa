//go:build !purego

package avx2

import "golang.org/x/sys/cpu"

// Built tells whether the kernels are part of this build.
const Built = true

// Available tells whether this build and this processor can run the kernels.
func Available() bool { return cpu.X86.HasAVX2 }

// SweepRow marks the lost sets in row. Moves lead to smaller sets of the same lane, to other
// lanes of previous, and to the sources, which may include row itself as it was before the call.
// Byte d of spare, from -1 to 127, is the greatest sum at which the game is over in the lanes
// with delay d.
//
//go:noescape
func SweepRow(row, previous *Row, sources []Source, spare uint64)

// Strip32 takes a strip of 96 cells through the lengths 0 to 2*rounds-1, where rounds is at least
// 1. At each length it reads from edge the score of the cell after the strip, and leaves there
// that of the strip's first cell. Lane k of vector p of ends holds the number p+k*StripVectors,
// counted from that cell. Ends must have 2*rounds+StripVectors vectors, and edge one vector more
// than its 2*rounds scores.
//
//go:noescape
func Strip32(ends, edge *int32, rounds int)

// Strip64 is [Strip32] with 48 cells of twice the width.
//
//go:noescape
func Strip64(ends, edge *int64, rounds int)
