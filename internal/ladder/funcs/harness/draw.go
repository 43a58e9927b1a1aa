//go:build go1.21

package harness

import (
	"math"
	"reflect"
	"sort"
	"strings"
)

// Constants are values from the source of the functions, which the draws favour.
type Constants struct {
	Ints    []int64
	Floats  []float64
	Strings []string
}

// ByTypes returns a Drawing that makes the arguments from their types.
func ByTypes(constants Constants) Drawing {
	return func(in Input, args []reflect.Value) {
		d := newDrawer(in, constants)
		for i, arg := range args {
			if in.Only == 0 || in.Only == i+1 {
				d.fill(arg, in.Size, false)
			} else {
				d.texts = nil // or it might resemble the long one
				d.fill(arg, d.pick(4), false)
			}
		}
	}
}

// A drawer fills values by their types. It first picks the style below, which then holds for the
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
	case Fuzzed:
		d.oneLength = true // so that no length is read ahead of a list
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
	switch {
	case d.Mode == Smallest:
		digit := d.index % uint64(n)
		d.index /= uint64(n)
		return int(digit)
	case d.Mode == Fuzzed && n <= 256:
		return int(d.read(1)) % n
	}
	return int(d.word() % uint64(n))
}

// word returns any 64 bits.
func (d *drawer) word() uint64 {
	if d.Mode == Fuzzed {
		return d.read(8)
	}
	return d.source.Uint64()
}

// chance reports true once in odds times, and only for Random inputs.
func (d *drawer) chance(odds int) bool { return d.Mode == Random && odds > 0 && d.pick(odds) == 0 }

// fill sets v to a value with about size elements. inList tells whether v is one of many.
func (d *drawer) fill(v reflect.Value, size int, inList bool) {
	t := v.Type()
	switch {
	case t.PkgPath() != "" && factsOf(t).library != nil:
		if draw := factsOf(t).library.draw; draw != nil {
			v.Set(reflect.ValueOf(draw(d, size)))
		}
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
	case t.Kind() == reflect.String && inList && (d.Mode == Typical || d.Mode == Fuzzed):
		v.SetString(d.text(8, true))
	case t.Kind() == reflect.String && inList:
		v.SetString(d.text(d.pick(size+4), true))
	case t.Kind() == reflect.String:
		v.SetString(d.text(d.length(size), false))
	case isBytes(t):
		if text := d.text(d.length(size), inList); text != "" || !d.chance(2) {
			v.SetBytes([]byte(text)[:len(text):len(text)])
		}
	case t.Kind() == reflect.Slice && t.Elem() == reflect.TypeOf('a') && d.chance(3):
		v.Set(reflect.ValueOf([]rune(d.text(d.length(size), inList))).Convert(t))
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Map || t.Kind() == reflect.Array:
		d.fillList(v, size)
	case t.Kind() == reflect.Struct:
		d.fillStruct(v, size, inList)
	case t.Kind() == reflect.Pointer && (!recursive(t) || size > 0 && !d.ends()):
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
		if d.Mode == Fuzzed { // the tape says where a branch ends
			d.fill(field(v, i), left, true)
			continue
		}
		share := left
		if k < len(branches)-1 || d.Mode == Smallest {
			share = d.pick(left + 1)
		}
		d.fill(field(v, i), share, true)
		left -= share
	}
}

// fillList fills a slice, a map or an array, and shares the size among its items.
func (d *drawer) fillList(v reflect.Value, size int) {
	t, n, inner := v.Type(), size, 0
	switch depth := factsOf(t).depth; {
	case t.Kind() == reflect.Array:
		n, inner = t.Len(), size/max(t.Len(), 1)
		if d.Mode == Fuzzed {
			inner = size
		}
	case d.Mode == Fuzzed: // n is only a limit
		n, inner = d.Size*min(size, 1), size-1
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
		for ; n > 0 && !d.ends(); n-- {
			key, item := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			d.fill(key, inner, true)
			d.fill(item, inner, true)
			if key.Equal(key) { // NaN is no key
				v.SetMapIndex(key, item)
			}
		}
	case t.Kind() == reflect.Slice && d.Mode == Fuzzed:
		for i := 0; i < n && !d.ends(); i++ {
			v.Set(reflect.Append(v, reflect.Zero(t.Elem())))
			d.fill(v.Index(i), inner, true)
		}
		v.SetCap(v.Len())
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
	if d.chance(4) && factsOf(v.Type().Elem()).flat {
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
