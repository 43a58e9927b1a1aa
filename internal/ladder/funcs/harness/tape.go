//go:build go1.21

package harness

import (
	"math"
	"reflect"
)

// endOfText ends a string in a tape. Doubled, it stands for itself.
const endOfText = 0xfe

// read takes n bytes from the tape of a Fuzzed input, as a number. The tape ends in endless zeros.
// The forms of values below make a small change of the tape a small change of the arguments.
func (d *drawer) read(n int) (x uint64) {
	for i := 0; i < n && len(d.Tape) > 0; i++ {
		x |= uint64(d.Tape[0]) << (8 * i)
		d.Tape = d.Tape[1:]
	}
	return x
}

// ends reports whether the tape ends a list or a tree here. Other inputs choose their lengths ahead.
func (d *drawer) ends() bool { return d.Mode == Fuzzed && d.read(1)%8 == 0 }

// readText reads text as it stands in the tape.
func (d *drawer) readText() string {
	var text []byte
	for len(d.Tape) > 0 && len(text) < d.Size {
		b := byte(d.read(1))
		if b == endOfText {
			if len(d.Tape) == 0 || d.Tape[0] != endOfText {
				break
			}
			d.read(1)
		}
		text = append(text, b)
	}
	return string(text)
}

// readInteger reads a small number from one byte, or a larger one from the bytes that follow it.
func (d *drawer) readInteger(t reflect.Type) int64 {
	x := int64(int8(d.read(1)))
	if t.Bits() > 8 && x < -64 {
		bytes := int(x&7) + 1
		x = narrow(int64(d.read(bytes)), t, 8*bytes)
	}
	return narrow(x, t, d.Bits)
}

// readFloat reads a small number or an edge value from one byte, or any other from the next eight.
func (d *drawer) readFloat() float64 {
	switch x := int(int8(d.read(1))); {
	case x >= -64:
		return float64(x) / 4
	case x >= -96:
		return edgeFloats[-x%len(edgeFloats)]
	}
	return math.Float64frombits(d.read(8))
}
