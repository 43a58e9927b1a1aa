// Package avx2 holds the vector kernels of the tuned solvers. They check no bounds, and may be
// called only if [Available]; each has a portable twin in the package that calls it.
package avx2

//go:generate go run -C ../../../scripts/asmgen . -out ../../internal/kernel/avx2/kernels_amd64.s

// RowNumbers is how many numbers of Can I Win a [Row] covers.
const RowNumbers = 14

// Row has a bit for each set of the numbers 1 to 14. The numbers 4 to 8 choose one of the 32 byte
// lanes of a vector, and a lane's delay is how many of those five its sets hold.
type Row [1 << RowNumbers / 64]uint64

// MaxDelay is the delay of the last lane.
const MaxDelay = 5

// Source is a row of lost sets, to which a move leads from the same places in another row.
type Source struct {
	Row *Row
	// Byte d of Mask is 0xff if the lanes with delay d have that move, and otherwise 0.
	Mask uint64
}

// StripVectors is the number of vectors that hold a strip. Lane k of vector v is the cell
// k*StripVectors+v, so that the next cell is in the same lane of the next vector.
const StripVectors = 12
