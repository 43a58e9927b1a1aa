//go:build go1.21

package harness

import (
	"math"
	"reflect"
	"unicode/utf8"
)

var edgeFloats = []float64{
	0, math.Copysign(0, -1), 1, -1, 0.5, -0.5, 1.5, 2.5, 0.1, math.NaN(), math.Inf(1), math.Inf(-1),
	1e-7, 1e-6, 1e9, 1 << 31, 1 << 53, 1 << 63, 1e21, math.MaxFloat32, math.SmallestNonzeroFloat32,
	math.MaxFloat64, -math.MaxFloat64, math.SmallestNonzeroFloat64,
}

// integer returns a number that fits both t and the input's bits.
func (d *drawer) integer(t reflect.Type, inList bool) int64 {
	switch {
	case d.Mode == Fuzzed:
		return d.readInteger(t)
	case d.Mode == Smallest && t.Kind() >= reflect.Uint:
		return int64(d.pick(4))
	case d.Mode == Smallest:
		return []int64{0, 1, -1, 2}[d.pick(4)]
	case d.Mode == Typical && d.Scalar:
		return int64(d.Size)
	case d.Mode == Typical && !inList:
		return int64(1 + d.pick(max(d.Size-1, 1)))
	}
	var x int64
	switch bits := min(t.Bits(), d.Bits); {
	case len(d.constants.Ints) > 0 && d.chance(2*d.edgeOdds):
		x = d.constants.Ints[d.pick(len(d.constants.Ints))] + int64(d.pick(4)%3-1)
	case d.chance(d.edgeOdds): // around a power of two or ten, or an end of the range
		x = []int64{1 << d.pick(bits+1), 1 << (bits - 1), 0, int64(math.Pow10(d.pick(19)))}[d.pick(4)]
		x = x*int64(1-2*d.pick(2)) + int64(d.pick(3)-1)
	case !inList && len(d.numbers) > 0 && d.chance(3):
		x = d.numbers[d.pick(len(d.numbers))]
	case !inList && d.chance(4): // an index or a count
		x = []int64{int64(d.pick(d.Size + 1)), int64(d.Size - d.pick(2))}[d.pick(2)]
	case t.Kind() == reflect.Int32 && !inList && d.chance(4):
		r, _ := utf8.DecodeRuneInString(d.edgePiece())
		x = int64(r)
	case d.span > 0:
		x = int64(d.signed(float64(d.pick(d.span))))
	default:
		x = int64(d.source.Uint64()) >> (64 - bits + d.pick(2)*d.pick(bits))
		if x < 0 && d.sign > 0 || x > 0 && d.sign < 0 {
			x = ^x
		}
	}
	x = narrow(x, t, d.Bits)
	d.numbers = append(d.numbers, x)
	return x
}

// narrow keeps the low bits of x, with a sign if t has one.
func narrow(x int64, t reflect.Type, bits int) int64 {
	if t.Kind() >= reflect.Uint {
		return int64(uint64(x) << (64 - bits) >> (64 - bits))
	}
	return x << (64 - bits) >> (64 - bits)
}

// signed gives x the sign of the input's numbers, or a random one.
func (d *drawer) signed(x float64) float64 {
	if d.sign < 0 || d.sign == 0 && d.pick(2) == 0 {
		return 0 - x
	}
	return x
}

// float returns a number for a float of the given width.
func (d *drawer) float(bits int, inList bool) float64 {
	fraction := float64(d.source.Uint64()>>11) / (1 << 53)
	var x float64
	switch {
	case d.Mode == Fuzzed:
		x = d.readFloat()
	case d.Mode == Smallest:
		return []float64{0, 1, -1, 0.5}[d.pick(4)]
	case d.Mode == Typical:
		return fraction * float64(d.span)
	case len(d.constants.Floats) > 0 && d.chance(3*d.edgeOdds):
		x = d.signed(d.constants.Floats[d.pick(len(d.constants.Floats))])
	case d.chance(d.edgeOdds):
		x = edgeFloats[d.pick(len(edgeFloats))]
	case !inList && d.chance(8):
		x = math.Float64frombits(d.source.Uint64())
	case d.span > 0:
		x = d.signed(float64(d.pick(2*d.span)) / 2)
	default:
		x = d.signed(fraction * math.Pow10(d.pick(2)*(d.pick(19)-9)))
	}
	return tame(x, bits, inList)
}

// tame keeps a finite float in a list from being so large that the order of a sum decides whether
// it overflows.
func tame(x float64, bits int, inList bool) float64 {
	largest := 1e30
	if bits == 32 {
		largest = 1e9
	}
	if inList && math.Abs(x) > largest && !math.IsInf(x, 0) {
		return math.Copysign(largest, x)
	}
	return x
}
