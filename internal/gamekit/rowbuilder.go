package gamekit

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/solvebench/impl"
)

// RowBuilder builds long rows of the kinds on which fast solvers go wrong: rows that cannot be
// skipped, rows whose sums just overflow a narrow integer, and rows with one part that matters.
// The numbers lie from Low to High, and their absolute values always sum within int64.
type RowBuilder struct {
	Rand      *rand.Rand
	Low, High int64
}

// RowShapes is the number of shapes that [RowBuilder.Shaped] knows.
const RowShapes = 10

// noise is large enough to make ties rare, and small beside the other features of a shape.
const noise = 1 << 10

// Shaped returns a row of n numbers. Any shape is taken modulo [RowShapes].
func (b RowBuilder) Shaped(shape, n int) impl.Input {
	low, high := b.bounds(n)
	size, turn := int64(n), int64(n)/4+b.Rand.Int64N(int64(n)/2+1)
	jitter := func(most uint64) int64 { return int64(b.Rand.Uint64() & (most - 1)) }
	// scaled maps 0…top to the same numbers, or to as many as the range has.
	scaled := func(top int64, at func(i int64) int64) func(int64) int64 {
		base := min(max(low, 0), high)
		divisor := top/(max(high-base, 1)) + 1
		if divisor == 1 {
			return func(i int64) int64 { return base + at(i) }
		}
		return func(i int64) int64 { return base + at(i)/divisor }
	}
	valley := func(i int64) int64 { return max(i-turn, turn-i) }
	var at func(i int64) int64
	switch shape % RowShapes {
	case 0: // anything in range
		at = func(int64) int64 { return low + int64(b.Rand.Uint64N(uint64(high-low)+1)) }
	case 1: // a valley, in which every number counts, with a peak beside each end
		at = scaled(4*size, func(i int64) int64 {
			if i == 1 || i == size-2 {
				return 4 * size
			}
			return 3*valley(i) + jitter(2)
		})
	case 2: // a valley with peaks all over it
		at = scaled(size+8, func(i int64) int64 { return valley(i) + jitter(8) })
	case 3: // a rising row, with no peak
		at = scaled(3*size+3, func(i int64) int64 { return 3*i + jitter(4) })
	case 4: // a hill
		at = scaled(size+noise, func(i int64) int64 { return size - valley(i) + jitter(noise) })
	case 5: // one player's places are worth more up to the turn, and the other's after it
		at = scaled(2*noise, func(i int64) int64 { return jitter(noise) + noise*((i+min(i/(turn+1), 1))&1) })
	case 6: // ties everywhere
		at = scaled(3, func(int64) int64 { return jitter(4) })
	case 7: // only the extremes
		at = func(int64) int64 { return [2]int64{low, high}[jitter(2)] }
	case 8: // a short pattern over and over, so that a small edge adds up, and another after the turn
		var patterns [2][]int64
		for p := range patterns {
			for range 3 + b.Rand.IntN(4) {
				patterns[p] = append(patterns[p], [...]int64{low, high, low/2 + high/2}[b.Rand.IntN(3)])
			}
		}
		at = func(i int64) int64 {
			pattern := patterns[min(i/(turn+1), 1)]
			return pattern[int(i)%len(pattern)]
		}
	default: // large numbers that differ little, at either end of the range
		base := [2]int64{low, high - noise}[jitter(2)]
		at = func(int64) int64 { return base + jitter(noise) }
	}
	return b.fill(n, at)
}

// bounds narrows the range so that n numbers cannot overflow.
func (b RowBuilder) bounds(n int) (low, high int64) {
	each := math.MaxInt64 / int64(n)
	return min(max(b.Low, -each), b.High), max(min(b.High, each), b.Low)
}

func (b RowBuilder) fill(n int, at func(i int64) int64) impl.Input {
	low, high := b.bounds(n)
	row := make(impl.Input, n)
	for i := range row {
		row[i] = min(max(at(int64(i)), low), high)
	}
	return row
}

// Flat returns n equal numbers, as near to zero as the range allows.
func (b RowBuilder) Flat(n int) impl.Input { return b.fill(n, func(int64) int64 { return 0 }) }

// Noise returns n small random numbers.
func (b RowBuilder) Noise(n int) impl.Input {
	return b.fill(n, func(int64) int64 { return max(b.Low, 0) + int64(b.Rand.Uint64()%noise) })
}

// Burst returns a few numbers that outweigh all the [RowBuilder.Noise] in a row of n, if the range allows.
func (b RowBuilder) Burst(n int) impl.Input {
	low, high := b.bounds(n)
	most := noise * int64(n)
	low, high = min(max(low, -most), high), max(min(high, most), low)
	burst := make(impl.Input, 3+b.Rand.IntN(4))
	for i := range burst {
		burst[i] = low + b.Rand.Int64N(high-low+1)
	}
	return burst
}

// PlaceAcross writes part into the row so that it lies across the place, and returns the row.
func PlaceAcross(row, part impl.Input, place int) impl.Input {
	copy(row[max(0, min(place-len(part)/2, len(row)-len(part))):], part)
	return row
}

// AtLimits yields rows of n or n-1 numbers in which a score can be just within the range of a
// narrow integer or of a float's whole numbers, or just past it, at either sign.
func (b RowBuilder) AtLimits(n int) iter.Seq[impl.Input] {
	var sums []int64
	for _, bits := range []int{7, 8, 15, 16, 24, 31, 32, 53} {
		sums = append(sums, 1<<bits-1, 1<<bits, 1<<bits+1, -1<<bits, -1<<bits-1)
	}
	sums = append(sums, math.MaxInt64, -math.MaxInt64)
	return func(yield func(impl.Input) bool) {
		for _, sum := range sums {
			for _, row := range []impl.Input{
				b.spread(n, sum, b.Rand.IntN(n), n), // one number
				b.spread(n-1, sum, b.Rand.IntN(n-1), n),
				b.spread(n, sum, 1, 2), // the places that one player can take
				b.spread(n-1, sum, 0, 2),
				b.spread(n, sum, 0, 1),
			} {
				if slices.Min(row) >= b.Low && slices.Max(row) <= b.High && !yield(row) {
					return
				}
			}
		}
	}
}

// spread shares out a sum among every stride-th number from first on. The others are flat.
func (b RowBuilder) spread(n int, sum int64, first, stride int) impl.Input {
	row := b.Flat(n)
	for i := first; i < n; i += stride {
		row[i] = sum / int64((n-i+stride-1)/stride)
		sum -= row[i]
	}
	return row
}

// Steps yields rows of n numbers with a [RowBuilder.Step] of every magnitude in range. They are denser
// where the step times a few hundred fills a narrow integer.
func (b RowBuilder) Steps(n int) iter.Seq[impl.Input] {
	const narrowBits, perDoubling = 32, 12
	return func(yield func(impl.Input) bool) {
		_, high := b.bounds(n)
		for least := int64(1); least <= high/2; least *= 2 {
			count := int64(1)
			if least < 1<<narrowBits {
				count = perDoubling
			}
			for i := range count {
				if !yield(b.Step(n, least+least/count*i+b.Rand.Int64N(least/count+1))) {
					return
				}
			}
		}
	}
}

// Step returns small numbers, after which every number or every other one is about height. Scores
// then rise as fast as they can, and those of neighbouring intervals lie as far apart.
func (b RowBuilder) Step(n int, height int64) impl.Input {
	start, stride := int64(n)/8+b.Rand.Int64N(int64(n)/2+1), min(1+b.Rand.Int64N(4), 2)
	return b.fill(n, func(i int64) int64 {
		small := b.Rand.Int64N(min(height/8+1, noise))
		if i >= start && (i-start)%stride == 0 {
			return height - small
		}
		return small
	})
}
