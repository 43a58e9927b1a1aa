//go:build go1.21

package harness

import (
	"math"
	"math/big"
	"reflect"
	"sort"
	"strings"
	"time"
	"unicode/utf8"
)

// Constants are values from the source of the functions, which the draws favour.
type Constants struct {
	Ints    []int64
	Floats  []float64
	Strings []string
}

// Alphabets are the sets from which one input's text is drawn.
var Alphabets = []string{
	"abcdefghijklmnopqrstuvwxyz     ", "0123456789", "0123456789abcdef", "ACGT", "ab", "abcABC", "a \t\n\r,",
	"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", "0011223456789.-+eE_x",
	"ab01 !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\x00\x1f\x7f", "ab./", "aé世😀 ",
}

// edgeText holds spaces outside ASCII, letters whose case changes their length, the ends of each
// length in UTF-8, and invalid UTF-8.
var edgeText = strings.Split("\x00|\t|\n|\v|\f|\r\n| |\x7f|\u0080|\u0085|\u00a0|\u1680|\u2003|\u2028|\u3000|"+
	"\u200b|\ufeff|é|É|ß|İ|ı|ſ|\u212a|ǅ|Σ|ς|e\u0301|٣|世|\u07ff|\u0800|\ufffd|\uffff|\U00010000|😀|\U0010ffff|"+
	"\x80|\xff|\xc3|\xc0\x80|\xe2\x82|\xed\xa0\x80|\xf4\x90\x80\x80", "|")

// commonWords are words of common formats, which a parser often spells out letter by letter.
var commonWords = strings.Fields(`true false null nil NaN Inf 0x1F 1e5 -0.5 "a" \u00e9 \n [1,2] {"a":1} <a> &amp; %20 ` +
	`../ v1.2.3 10.0.0.1 ::1 a@b.c http://a.b/c?d=e 2024-02-29 23:59:59 1h30m`)

var edgeFloats = []float64{
	0, math.Copysign(0, -1), 1, -1, 0.5, -0.5, 1.5, 2.5, 0.1, math.NaN(), math.Inf(1), math.Inf(-1),
	1e-7, 1e-6, 1e9, 1 << 31, 1 << 53, 1 << 63, 1e21, math.MaxFloat32, math.SmallestNonzeroFloat32,
	math.MaxFloat64, -math.MaxFloat64, math.SmallestNonzeroFloat64,
}

// A drawer fills values by their types. It first picks the traits below, which then hold for the
// whole input, since faults hide in inputs that are all alike, such as all negative or all ASCII.
type drawer struct {
	Input
	source    *Stream
	constants Constants
	index     uint64 // what is left of the number of a Smallest input

	oneLength bool // all lists are equally long, as vectors and matrices must be
	sign      int  // if not 0, the sign of all numbers
	span      int  // if not 0, all numbers are nearer to 0 than this
	edgeOdds  int  // if not 0, one value in so many is an edge value
	alphabet  []string
	texts     []string // drawn so far, so that a later one can resemble them
	numbers   []int64  // likewise
}

func newDrawer(in Input, constants Constants) *drawer {
	d := &drawer{Input: in, source: &Stream{State: in.Seed}, constants: constants, index: in.Seed}
	switch in.Mode {
	case Smallest:
		d.alphabet = []string{"a", "b", " "}
	case Typical:
		d.oneLength, d.sign, d.span = true, 1, 4*in.Size+1
		d.alphabet = strings.Split(Alphabets[in.Alphabet], "")
	default:
		d.oneLength = d.pick(2) == 0 || in.Only > 0
		d.sign = []int{0, 0, 0, 1, 1, -1}[d.pick(6)]
		d.span = []int{0, 0, 0, 2, 4, in.Size + 1, in.Size + 1, 256}[d.pick(8)]
		d.edgeOdds = []int{0, 0, 2, 8, in.Size + 1}[d.pick(5)]
		d.alphabet = d.drawAlphabet()
	}
	return d
}

// pick returns a number below n. For a Smallest input it is the next digit of the input's number,
// so that counting up goes through every combination of picks.
func (d *drawer) pick(n int) int {
	if d.Mode != Smallest {
		return int(d.source.Uint64() % uint64(n))
	}
	digit := d.index % uint64(n)
	d.index /= uint64(n)
	return int(digit)
}

// chance reports true once in odds times, and only for Random inputs.
func (d *drawer) chance(odds int) bool { return d.Mode == Random && odds > 0 && d.pick(odds) == 0 }

func (d *drawer) drawAlphabet() (letters []string) {
	switch d.pick(5) {
	case 0: // all of ASCII, or all bytes
		for b, end := 0, 128<<d.pick(2); b < end; b++ {
			letters = append(letters, string([]byte{byte(b)}))
		}
	case 1: // a few pieces, so that they meet in every order
		for n := 1 + d.pick(6); n > 0; n-- {
			letters = append(letters, d.edgePiece())
		}
		letters = append(letters, []string{"a", "1"}[d.pick(2)])
	default:
		letters = strings.Split(Alphabets[d.pick(len(Alphabets))], "")
	}
	return letters
}

// fill sets v to a value with about size elements. inList tells whether v is one of many.
func (d *drawer) fill(v reflect.Value, size int, inList bool) {
	t := v.Type()
	switch {
	case t == reflect.TypeOf(time.Time{}):
		v.Set(reflect.ValueOf(time.Unix(int64(d.source.Uint64())>>30, int64(d.pick(2)*d.pick(1e9))).UTC()))
	case t == reflect.TypeOf(big.Int{}):
		number := v.Addr().Interface().(*big.Int).SetBytes([]byte(d.text(d.length(size), false)))
		if d.chance(3) {
			number.Neg(number)
		}
	case staysZero(t):
	case t.Kind() == reflect.Bool:
		v.SetBool(d.pick(2) == 1)
	case v.CanInt():
		v.SetInt(d.integer(t, inList))
	case v.CanUint():
		v.SetUint(uint64(d.integer(t, inList)))
	case v.CanFloat():
		v.SetFloat(d.float(t.Bits(), inList))
	case v.CanComplex():
		v.SetComplex(complex(d.float(t.Bits()/2, true), d.float(t.Bits()/2, true)))
	case t.Kind() == reflect.String && inList && d.Mode == Typical:
		v.SetString(d.text(8, true))
	case t.Kind() == reflect.String && inList:
		v.SetString(d.text(d.pick(size+4), true))
	case t.Kind() == reflect.String:
		v.SetString(d.text(d.length(size), false))
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		if text := d.text(d.length(size), inList); text != "" || !d.chance(2) {
			v.SetBytes([]byte(text)[:len(text):len(text)])
		}
	case t.Kind() == reflect.Slice && t.Elem() == reflect.TypeOf('a') && d.chance(3):
		v.Set(reflect.ValueOf([]rune(d.text(d.length(size), inList))).Convert(t))
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Map || t.Kind() == reflect.Array:
		d.fillList(v, size)
	case t.Kind() == reflect.Struct:
		d.fillStruct(v, size, inList)
	case t.Kind() == reflect.Pointer && (size > 0 || !recursive(t)):
		v.Set(reflect.New(t.Elem()))
		d.fill(v.Elem(), size, inList)
	}
}

// length returns the length of a list of about the given size.
func (d *drawer) length(size int) int {
	if d.Mode != Smallest && (d.oneLength || d.pick(2) == 0) {
		return size
	}
	if d.chance(2) {
		size = min(size, 4)
	}
	return d.pick(size + 1)
}

// fillStruct shares the size among the fields through which a type holds itself.
func (d *drawer) fillStruct(v reflect.Value, size int, inList bool) {
	var branches []int
	for i, isBranch := range factsOf(v.Type()).branches {
		if isBranch {
			branches = append(branches, i)
		} else if recursive(v.Type()) {
			d.fill(field(v, i), min(size, 2), true)
		} else {
			d.fill(field(v, i), size, inList)
		}
	}
	left := max(size-1, 0)
	for k, i := range branches {
		share := left
		if k < len(branches)-1 || d.Mode == Smallest {
			share = d.pick(left + 1)
		}
		d.fill(field(v, i), share, true)
		left -= share
	}
}

func (d *drawer) fillList(v reflect.Value, size int) {
	t, n, inner := v.Type(), size, 0
	switch depth := factsOf(t).depth; {
	case t.Kind() == reflect.Array:
		n, inner = t.Len(), size/max(t.Len(), 1)
	case recursive(t):
		n = min(size, 1+d.pick(4))
		inner = (size - 1) / max(n, 1)
	case d.Mode == Typical:
		inner = size
	case depth > 1 && (d.oneLength || d.chance(2)):
		n = int(math.Ceil(math.Pow(float64(size), 1/float64(depth))))
		inner = max(size/max(n, 1), int(math.Pow(float64(n), float64(depth-1))))
		n = d.length(n)
	default:
		n = d.length(size)
		inner = max(size/max(n, 1), min(size, 2))
	}
	switch {
	case t.Kind() != reflect.Array && n == 0 && d.pick(2) == 0: // nil
	case t.Kind() == reflect.Map:
		v.Set(reflect.MakeMap(t))
		for ; n > 0; n-- {
			key, item := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			d.fill(key, inner, true)
			d.fill(item, inner, true)
			if key.Equal(key) { // NaN is no key
				v.SetMapIndex(key, item)
			}
		}
	default:
		if t.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(t, n, n))
		}
		d.fillItems(v, inner)
	}
}

// fillItems fills a slice or an array, at times with runs that are equal, sorted or reversed.
func (d *drawer) fillItems(v reflect.Value, size int) {
	repeat := 0
	if d.chance(4) && flat(v.Type().Elem()) {
		repeat = 1 + d.pick(v.Len()+1)
	}
	for i := 0; i < v.Len(); i++ {
		if i > 0 && repeat > 0 && !d.chance(repeat+1) {
			v.Index(i).Set(v.Index(i - 1))
		} else {
			d.fill(v.Index(i), size, true)
		}
	}
	if v.Len() > 1 && d.chance(4) {
		list, reversed := v.Slice(0, v.Len()), d.chance(3)
		sort.SliceStable(list.Interface(), func(i, j int) bool {
			if reversed {
				i, j = j, i
			}
			return less(list.Index(i), list.Index(j))
		})
	}
}

// less orders numbers and strings, and structs by their first field.
func less(a, b reflect.Value) bool {
	switch {
	case a.CanInt():
		return a.Int() < b.Int()
	case a.CanUint():
		return a.Uint() < b.Uint()
	case a.CanFloat():
		return a.Float() < b.Float()
	case a.Kind() == reflect.Struct && a.NumField() > 0:
		return less(a.Field(0), b.Field(0))
	}
	return a.Kind() == reflect.String && a.String() < b.String()
}

// integer returns a number that fits both t and the input's bits.
func (d *drawer) integer(t reflect.Type, inList bool) int64 {
	switch {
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

func (d *drawer) signed(x float64) float64 {
	if d.sign < 0 || d.sign == 0 && d.pick(2) == 0 {
		return 0 - x
	}
	return x
}

func (d *drawer) float(bits int, inList bool) float64 {
	fraction := float64(d.source.Uint64()>>11) / (1 << 53)
	var x float64
	switch {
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

// text returns about n bytes.
func (d *drawer) text(n int, inList bool) string {
	var text string
	switch known := d.constants.Strings; {
	case len(d.texts) > 0 && (d.chance(3) || inList && d.Mode == Typical && d.pick(4) == 0):
		text = d.vary(d.texts[d.pick(len(d.texts))])
	case len(known) > 0 && d.Size <= 16 && d.Size > 2 && d.chance(4):
		text = d.vary(known[d.pick(len(known))])
	case d.Size <= 16 && d.Size > 2 && d.chance(16):
		text = d.vary(commonWords[d.pick(len(commonWords))])
	default:
		var b strings.Builder
		for b.Len() < n {
			piece := d.alphabet[d.pick(len(d.alphabet))]
			if d.chance(d.edgeOdds) {
				piece = d.edgePiece()
			}
			if b.Len()+len(piece) > n && n > 4 {
				piece = "a"
			}
			b.WriteString(piece)
		}
		text = b.String()
	}
	d.texts = append(d.texts, text)
	return text
}

// edgePiece returns a hard piece of text, or one that the source names, or any letter.
func (d *drawer) edgePiece() string {
	switch kind, c := d.pick(8), d.constants; {
	case kind < 2 && len(c.Strings) > 0:
		if text := c.Strings[d.pick(len(c.Strings))]; text != "" && len(text) <= 12 {
			return text
		}
	case kind < 5 && len(c.Ints) > 0:
		code := c.Ints[d.pick(len(c.Ints))] + int64(d.pick(4)%3-1)
		if uint64(code) < 128<<d.pick(2) {
			return string([]byte{byte(code)})
		}
		return string(rune(code))
	case kind == 6:
		return commonWords[d.pick(len(commonWords))]
	case kind == 5:
		return string(rune(d.pick(1 << (7 + d.pick(11)))))
	}
	return edgeText[d.pick(len(edgeText))]
}

// vary returns text, a part of it, or text with a few small edits.
func (d *drawer) vary(text string) string {
	for d.Mode == Random && d.pick(3) > 0 {
		from := d.pick(len(text) + 1)
		next, letter := min(from+1, len(text)), d.alphabet[d.pick(len(d.alphabet))]
		if d.pick(4) == 0 {
			letter = d.edgePiece()
		}
		switch d.pick(7) {
		case 0:
			text = text[:from]
		case 1:
			text = text[from:]
		case 2:
			text = text[:from] + strings.ToUpper(text[from:])
		case 3:
			text = text[:from] + letter + text[from:]
		case 4:
			text = text[:from] + text[next:]
		default:
			text = text[:from] + letter + text[next:]
		}
	}
	return text
}
