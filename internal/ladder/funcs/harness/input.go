//go:build go1.21

package harness

import (
	"encoding/binary"
	"reflect"
)

// A Mode says how the arguments of an Input are made.
type Mode uint8

const (
	Random   Mode = iota // from Seed, with edge values and runs
	Smallest             // the combination of a few small values that has the number Seed
	Typical              // from Seed, with plain values and every list of length Size, for timing
	Fuzzed               // from Tape
	Given                // from Args
)

// An Input is a recipe for arguments. Each call builds its own copy from it.
type Input struct {
	Mode     Mode
	Seed     uint64
	Size     int    // about the length of the longest list or text
	Bits     int    // that an integer may take
	Only     int    // if not 0, the number of the one argument that has this size; the others are short
	Alphabet int    // of a Typical input, as an index of Alphabets
	Scalar   bool   // a Typical input has no list, so its integers are Size
	Tape     []byte // also the first random words for a generator
	Args     *Value

	used *[]byte // if not nil, gains the random words that a generator takes
}

// generatorArgs returns the random source and the size for a generator. The first byte of a Fuzzed
// tape sets the size, which is at least 2, since many generators cannot manage less.
func (in Input) generatorArgs() (*Stream, int) {
	if in.Mode == Fuzzed && len(in.Tape) > 0 {
		in.Size, in.Tape = min(int(in.Tape[0])+2, in.Size), in.Tape[1:]
	}
	return &Stream{State: in.Seed, Tape: in.Tape, used: in.used}, in.Size
}

// A Drawing sets each of args to its value for an input.
type Drawing func(in Input, args []reflect.Value)

// ByGenerator returns a Drawing that takes the arguments from a function of the user's.
func ByGenerator(generate func(source *Stream, n int) []any) Drawing {
	return func(in Input, args []reflect.Value) {
		for i, arg := range generate(in.generatorArgs()) {
			if arg != nil {
				args[i].Set(reflect.ValueOf(arg).Convert(args[i].Type()))
			}
		}
	}
}

// A Stream is a source for math/rand. It gives the words of its tape, and then those of SplitMix64.
type Stream struct {
	State uint64
	Tape  []byte
	used  *[]byte // if not nil, gains each word that is given
}

func (s *Stream) Uint64() uint64 {
	s.State += 0x9e3779b97f4a7c15
	x := (s.State ^ s.State>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	x ^= x >> 31
	if len(s.Tape) >= 8 {
		x, s.Tape = binary.BigEndian.Uint64(s.Tape), s.Tape[8:]
	}
	if s.used != nil {
		*s.used = binary.BigEndian.AppendUint64(*s.used, x)
	}
	return x
}

func (s *Stream) Int63() int64 { return int64(s.Uint64() >> 1) }

func (s *Stream) Seed(seed int64) { s.State = uint64(seed) }
