package gamekit

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/solvebench/impl"
)

// Between draws evenly from low to high, inclusive.
func Between(r *rand.Rand, low, high int64) int64 {
	if low == math.MinInt64 && high == math.MaxInt64 { // the width does not fit in a word
		return int64(r.Uint64())
	}
	return low + int64(r.Uint64N(uint64(high-low)+1))
}

// DrawSize spreads sizes over every order of magnitude, and often takes one of the largest.
func DrawSize(r *rand.Rand, limits impl.Limits) int64 {
	low, high := limits.MinSize, limits.MaxSize
	if r.IntN(8) == 0 {
		return Between(r, max(low, high-3), high)
	}
	span := high - low
	top := span >> r.IntN(max(1, int(math.Log2(float64(span)+1))))
	return low + Between(r, top/4, top)
}

// GenerateRow draws rows of the kinds that break solvers. Most have odd length, since the first
// player cannot lose an even row of the games that take from the ends.
func GenerateRow(r *rand.Rand, limits impl.Limits) impl.Input {
	n := DrawSize(r, limits)
	if n%2 == 0 && n > limits.MinSize && r.IntN(2) == 0 {
		n--
	}
	low, high := max(limits.MinValue, -math.MaxInt64/n), min(limits.MaxValue, math.MaxInt64/n)
	draw := drawValues(r, n, low, high)
	row := make(impl.Input, n)
	for i := range row {
		row[i] = min(max(draw(), low), high)
	}
	arrange(r, row)
	if r.IntN(8) == 0 {
		spike(r, row, limits)
	}
	return row
}

func drawValues(r *rand.Rand, n, low, high int64) func() int64 {
	within := func(from, to int64) func() int64 {
		from, to = min(max(from, low), high), max(min(to, high), low)
		return func() int64 { return Between(r, from, to) }
	}
	switch r.IntN(8) {
	case 0: // ties everywhere
		return within(0, 2)
	case 1:
		return within(-3, 3)
	case 2: // mostly zeros
		return func() int64 { return r.Int64N(100) * (r.Int64N(4) / 3) }
	case 3: // only the extremes
		return func() int64 { return []int64{low, high, high, 0}[r.IntN(4)] }
	case 4: // a sum close to the limit of a lane
		each := laneLimit(r) / n
		return func() int64 { return each - 1 + min(r.Int64N(3), high-each+1) }
	case 5: // single numbers close to it
		limit := laneLimit(r)
		return within(-limit, limit)
	case 6:
		return within(0, 100)
	}
	return within(low, high)
}

func laneLimit(r *rand.Rand) int64 {
	return []int64{math.MaxInt8, math.MaxInt16, math.MaxInt32, math.MaxInt32, math.MaxInt64}[r.IntN(5)]
}

func arrange(r *rand.Rand, row impl.Input) {
	switch r.IntN(10) {
	case 0:
		slices.Sort(row)
	case 1: // a valley
		slices.Sort(row[:len(row)/2])
		slices.Reverse(row[:len(row)/2])
		slices.Sort(row[len(row)/2:])
	case 2: // one player can take every large number, so that scores differ by the most
		for i := r.IntN(2); i+1 < len(row); i += 2 {
			row[i] = slices.Min(row[i : i+2])
			row[i+1] = max(row[i+1], row[len(row)-1])
		}
	}
}

// spike raises one number until the sum of absolute values is at a lane's limit or just past it.
func spike(r *rand.Rand, row impl.Input, limits impl.Limits) {
	place, limit := r.IntN(len(row)), laneLimit(r)
	if limit < math.MaxInt64 {
		limit += r.Int64N(2)
	}
	room := limit + int64(magnitude(row[place])) - sumOfMagnitudes(row)
	if room > 0 && room >= limits.MinValue && room <= limits.MaxValue {
		row[place] = room
	}
}

func sumOfMagnitudes(row impl.Input) int64 {
	var total int64
	for _, x := range row {
		total += int64(magnitude(x))
	}
	return total
}

// EnumerateRows yields every row within the limits, the shortest first.
func EnumerateRows(limits impl.Limits) iter.Seq[impl.Input] {
	return func(yield func(impl.Input) bool) {
		for n := limits.MinSize; n <= limits.MaxSize; n++ {
			row := slices.Repeat(impl.Input{limits.MinValue}, int(n))
			for more := true; more; more = advance(row, limits) {
				if !yield(slices.Clone(row)) {
					return
				}
			}
		}
	}
}

// advance steps row like an odometer, and reports false once it has gone round.
func advance(row impl.Input, limits impl.Limits) bool {
	for i := len(row) - 1; i >= 0; i-- {
		if row[i] < limits.MaxValue {
			row[i]++
			return true
		}
		row[i] = limits.MinValue
	}
	return false
}
