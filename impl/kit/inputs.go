package kit

import (
	"math/rand/v2"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

// Between draws evenly from low to high, inclusive.
func Between(r *rand.Rand, low, high int64) int64 {
	return gamekit.Between(r, low, high)
}

// RandomSize draws a size within the limits. It spreads sizes over every order of magnitude, and
// often takes one of the largest.
func RandomSize(r *rand.Rand, limits impl.Limits) int64 {
	return gamekit.DrawSize(r, limits)
}

// RandomRow is a generator for a problem whose input is any row within the limits. Half of its rows
// are drawn evenly, and the rest are full of ties or of extreme values.
func RandomRow(r *rand.Rand, limits impl.Limits) impl.Input {
	// The names of stored results depend on these draws, so they must never change.
	low, high := limits.MinValue, limits.MaxValue
	draw := func() int64 { return Between(r, low, high) }
	switch r.IntN(4) {
	case 0:
		const near = 2 // of zero, or of the limit that is nearest to it
		centre := min(max(0, low), high)
		low, high = centre-int64(min(near, uint64(centre-low))), centre+int64(min(near, uint64(high-centre)))
	case 1:
		draw = func() int64 { return [...]int64{low, high}[r.IntN(2)] }
	}
	row := make(impl.Input, RandomSize(r, limits))
	for i := range row {
		row[i] = draw()
	}
	return row
}

// Shape is a family of inputs, one for each size.
type Shape struct {
	Name string // lower-case letters
	// Make returns the input of a size. Its source of random numbers starts the same at every call.
	Make func(r *rand.Rand, size int64) impl.Input
}

// Workloads names each input by its shape and size, as in "ascending-n100". The first shape is the
// one on which growth is measured, so it should be the hardest. Defaults names the inputs that are
// timed unless the user asks for others.
func Workloads(defaults []string, shapes ...Shape) impl.Workloads {
	converted := make([]gamekit.Shape, len(shapes))
	for i, shape := range shapes {
		converted[i] = gamekit.Shape(shape)
	}
	return gamekit.ShapeWorkloads(defaults, converted...)
}
