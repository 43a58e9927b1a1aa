//go:build go1.21

package harness

import (
	"encoding/binary"
	"math"
	"math/big"
	"reflect"
	"time"
)

// A Stream is a source for math/rand. It gives the words of its tape, and then those of SplitMix64.
type Stream struct {
	State uint64
	Tape  []byte
	used  []byte
	keep  bool // whether to note the words in used
}

func (s *Stream) Uint64() uint64 {
	s.State += 0x9e3779b97f4a7c15
	x := (s.State ^ s.State>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	x ^= x >> 31
	if len(s.Tape) >= 8 {
		x, s.Tape = binary.BigEndian.Uint64(s.Tape), s.Tape[8:]
	}
	if s.keep {
		s.used = binary.BigEndian.AppendUint64(s.used, x)
	}
	return x
}

func (s *Stream) Int63() int64 { return int64(s.Uint64() >> 1) }

func (s *Stream) Seed(seed int64) { s.State = uint64(seed) }

// A tapeReader turns any bytes into arguments, so that a small change of the bytes makes a small
// change of the arguments. Text stands in the tape as it is.
type tapeReader struct {
	Input
	depth int
}

// EndOfText ends a string in a tape. Doubled, it stands for itself.
const EndOfText = 0xfe

// next returns the next n bytes as a number. The tape ends in endless zeros.
func (r *tapeReader) next(n int) (x uint64) {
	for i := 0; i < n && len(r.Tape) > 0; i++ {
		x |= uint64(r.Tape[0]) << (8 * i)
		r.Tape = r.Tape[1:]
	}
	return x
}

// more reports whether a list of n items goes on.
func (r *tapeReader) more(n int) bool { return n < r.Size && r.depth < 200 && r.next(1)%8 != 0 }

func (r *tapeReader) text() []byte {
	text := []byte{}
	for len(r.Tape) > 0 && len(text) < r.Size {
		b := byte(r.next(1))
		if b == EndOfText {
			if len(r.Tape) == 0 || r.Tape[0] != EndOfText {
				break
			}
			r.next(1)
		}
		text = append(text, b)
	}
	return text[:len(text):len(text)]
}

// integer reads a small number from one byte, or a larger one from the bytes that follow it.
func (r *tapeReader) integer(t reflect.Type) int64 {
	x := int64(int8(r.next(1)))
	if t.Bits() > 8 && x < -64 {
		bytes := int(x&7) + 1
		x = narrow(int64(r.next(bytes)), t, 8*bytes)
	}
	return narrow(x, t, r.Bits)
}

func (r *tapeReader) float(bits int, inList bool) float64 {
	switch x := int(int8(r.next(1))); {
	case x >= -64:
		return float64(x) / 4
	case x >= -96:
		return tame(edgeFloats[-x%len(edgeFloats)], bits, inList)
	}
	return tame(math.Float64frombits(r.next(8)), bits, inList)
}

func (r *tapeReader) fill(v reflect.Value, inList bool) {
	r.depth++
	defer func() { r.depth-- }()
	switch t := v.Type(); {
	case t == reflect.TypeOf(time.Time{}):
		v.Set(reflect.ValueOf(time.Unix(int64(int32(r.next(4)))*4, int64(r.next(4)%1e9)).UTC()))
	case t == reflect.TypeOf(big.Int{}):
		v.Addr().Interface().(*big.Int).SetBytes(r.text())
	case staysZero(t):
	case t.Kind() == reflect.Bool:
		v.SetBool(r.next(1)%2 == 1)
	case v.CanInt():
		v.SetInt(r.integer(t))
	case v.CanUint():
		v.SetUint(uint64(r.integer(t)))
	case v.CanFloat():
		v.SetFloat(r.float(t.Bits(), inList))
	case v.CanComplex():
		v.SetComplex(complex(r.float(t.Bits()/2, true), r.float(t.Bits()/2, true)))
	case t.Kind() == reflect.String:
		v.SetString(string(r.text()))
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		v.SetBytes(r.text())
	case t.Kind() == reflect.Slice:
		for n := 0; r.more(n); n++ {
			v.Set(reflect.Append(v, reflect.Zero(t.Elem())))
			r.fill(v.Index(n), true)
		}
		v.SetCap(v.Len())
	case t.Kind() == reflect.Map:
		v.Set(reflect.MakeMap(t))
		for n := 0; r.more(n); n++ {
			key, item := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			r.fill(key, true)
			r.fill(item, true)
			if key.Equal(key) {
				v.SetMapIndex(key, item)
			}
		}
	case t.Kind() == reflect.Array:
		for i := 0; i < v.Len(); i++ {
			r.fill(v.Index(i), true)
		}
	case t.Kind() == reflect.Struct:
		for i := 0; i < v.NumField(); i++ {
			r.fill(field(v, i), inList || recursive(t))
		}
	case t.Kind() == reflect.Pointer && (!recursive(t) || r.more(0)):
		v.Set(reflect.New(t.Elem()))
		r.fill(v.Elem(), inList)
	}
}
