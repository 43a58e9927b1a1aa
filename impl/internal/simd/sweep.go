package simd

import (
	"math"
	"math/bits"
)

// A block of Can I Win has a bit for each set of the numbers 1 to low. The numbers 1 to 3 choose a
// bit of a byte. The next ones choose a byte of a vector, which is a lane, and three more choose
// one of the eight vectors of a row. The rest are the upper set.
//
// The lanes of a vector depend on each other, so they cannot be settled at once for the same upper
// set. Each lane therefore runs behind by its delay, which is how many of the lane numbers its sets
// hold, and stores the upper set u in row u+delay. The lanes that it depends on have a delay of one
// less, so they settled u in the row before. Lanes with no upper set in a row hold junk.
const (
	byteNumbers      = 3
	rowVectorNumbers = 3

	// MaxBlockNumbers is as far as the kernels' tables of upper sets go.
	MaxBlockNumbers = 20
)

// laneNumbers is also the delay of the last lane.
func (s Set) laneNumbers() int { return bits.TrailingZeros(uint(s.VectorBytes())) }
func (s Set) rowWords() int    { return s.VectorBytes() << rowVectorNumbers / 8 }

// RowNumbers is how many numbers choose a bit within a row.
func (s Set) RowNumbers() int { return byteNumbers + s.laneNumbers() + rowVectorNumbers }

func (s Set) rows(low int) int { return 1<<max(low-s.RowNumbers(), 0) + s.laneNumbers() }

// BlockWords is the length of a block.
func (s Set) BlockWords(low int) int { return s.rows(low) * s.rowWords() }

// Bit returns the place of a set in a block.
func (s Set) Bit(set int) int {
	delay := bits.OnesCount(uint(set >> byteNumbers % s.VectorBytes()))
	return set + delay<<s.RowNumbers()
}

// SweepBlock marks the lost sets in a block. A set is lost if its sum is over spare, and its bit is
// clear both in each source and for each set with one number less. The block may be a source.
func (s Set) SweepBlock(block []uint64, low int, sources [][]uint64, spare int) {
	last := s.BlockWords(low) - 1
	_ = block[last]
	for _, source := range sources {
		_ = source[last]
	}
	if low > MaxBlockNumbers {
		panic("simd: a block with too many numbers")
	}
	// The kernels add up in bytes, and no set of a block comes near 255.
	sweepBlock(s, &block[0], sources, s.rows(low), uint8(min(max(spare+1, 0), math.MaxUint8)))
}
