package sweep

import (
	"math"
	"math/bits"

	"example.com/solvebench/internal/kernel/avx2"
)

// skewed is the vector kernel. The lanes of a vector depend on each other, so they cannot be
// settled at once for the same upper set: the low numbers beyond those of a row. Each lane
// therefore runs behind by its delay, and stores the upper set u in row u+delay. The lanes that it
// depends on have a delay of one less, so they settled u in the row before.
type skewed struct{}

const (
	rowWords  = len(avx2.Row{})
	everyByte = 0x0101010101010101
	allDelays = 1<<(8*(avx2.MaxDelay+1)) - 1
)

func (skewed) words(low int) int { return (1<<(low-avx2.RowNumbers) + avx2.MaxDelay) * rowWords }

func (skewed) lost(b block, set int) bool {
	delay := bits.OnesCount(uint(set / 8 % 32))
	return portable{}.lost(b[delay*rowWords:], set)
}

func (b block) row(r int) *avx2.Row { return (*avx2.Row)(b[r*rowWords:]) }

func (skewed) sweep(b block, low int, sources []block, spare int) {
	uppers := 1 << (low - avx2.RowNumbers)
	// Byte d of these belongs to the lanes with delay d. A lane that has not started, or has
	// finished, has no moves and counts as over.
	var upperSets, spares uint64 = 0, math.MaxInt8 * everyByte
	var buffer [MaxM - avx2.RowNumbers]avx2.Source
	for r := range uppers + avx2.MaxDelay {
		upperSets, spares = upperSets<<8&allDelays, spares<<8|math.MaxInt8
		if r < uppers {
			upperSets |= uint64(r)
			spares = spares&^0xff | uint64(uint8(min(max(spare-sumOf(r, avx2.RowNumbers+1), -1), math.MaxInt8)))
		}
		rows := buffer[:0]
		for _, source := range sources {
			rows = append(rows, avx2.Source{Row: source.row(r), Mask: allDelays})
		}
		for distance, held := 1, upperSets; distance < uppers; distance, held = 2*distance, held>>1 {
			if lanes := held & everyByte; lanes != 0 {
				rows = append(rows, avx2.Source{Row: b.row(r - distance), Mask: lanes * 0xff})
			}
		}
		if len(rows) == 0 {
			*b.row(0) = avx2.Row{ending(spare)}
			rows = append(rows, avx2.Source{Row: b.row(0), Mask: allDelays})
		}
		avx2.SweepRow(b.row(r), b.row(max(r-1, 0)), rows, spares)
	}
}
