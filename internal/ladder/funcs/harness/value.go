//go:build go1.21

package harness

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"sort"
	"strings"
)

// A Kind says which fields of a Value are in use.
type Kind uint8

const (
	Bool      Kind = iota // Bits
	Int                   // Bits
	Uint                  // Bits
	Float32               // Bits, as those of a float64, and Slack
	Float64               // Bits and Slack
	String                // Text
	Bytes                 // Text and Nil
	Slice                 // Items and Nil
	Map                   // Items, as keys and values in turn, and Nil
	Array                 // Items; also a complex number, and a list of arguments or results
	Struct                // Items, each with a Name
	Pointer               // one of Items, or Nil
	Interface             // one of Items and its type in Text, or Nil
	Error                 // the message in Text, or Nil
	Marshaled             // a time, a big number or a buffer, in Text
	Opaque                // a function, a channel, a lock or a reader, whose state is hidden; Nil if it has none
)

// A Value is a deep copy of a Go value that needs no type. Pointers to one place share a Value.
type Value struct {
	Kind  Kind
	Nil   bool
	Bits  uint64
	Slack float64 // how far rounding may have moved a float
	Name  string  // of a struct's field
	Text  string
	Items []*Value
}

// Float returns the number in a Float32 or a Float64.
func (v *Value) Float() float64 { return math.Float64frombits(v.Bits) }

// A place identifies what a pointer, a map or a slice refers to.
type place struct {
	address uintptr
	length  int
	typ     reflect.Type
}

// A recorder turns Go values into Values.
type recorder struct {
	seen  map[place][]*Value
	types map[string]reflect.Type // if not nil, gains the types found in interfaces
}

var errorType = reflect.TypeOf((*error)(nil)).Elem()

func (r *recorder) recordAll(values []reflect.Value) *Value {
	all := &Value{Kind: Array}
	for _, v := range values {
		all.Items = append(all.Items, r.record(v))
	}
	return all
}

func (r *recorder) record(v reflect.Value) *Value {
	switch t := v.Type(); {
	case t.Kind() == reflect.Bool && v.Bool():
		return &Value{Kind: Bool, Bits: 1}
	case t.Kind() == reflect.Bool:
		return &Value{Kind: Bool}
	case v.CanInt():
		return &Value{Kind: Int, Bits: uint64(v.Int())}
	case v.CanUint():
		return &Value{Kind: Uint, Bits: v.Uint()}
	case v.CanFloat():
		return floatValue(v.Float(), t.Bits())
	case v.CanComplex():
		c := v.Complex()
		return &Value{Kind: Array, Items: []*Value{floatValue(real(c), t.Bits()/2), floatValue(imag(c), t.Bits()/2)}}
	case t.Kind() == reflect.String:
		return &Value{Kind: String, Text: string([]byte(v.String()))} // a string may share a buffer
	case isBytes(t):
		return &Value{Kind: Bytes, Nil: v.IsNil(), Text: string(v.Bytes())}
	case t.Kind() == reflect.Slice:
		return &Value{Kind: Slice, Nil: v.IsNil(), Items: r.contents(v, v.Len())}
	case t.Kind() == reflect.Map:
		return &Value{Kind: Map, Nil: v.IsNil(), Items: r.contents(v, 2*v.Len())}
	case t.Kind() == reflect.Pointer && v.IsNil():
		return &Value{Kind: Pointer, Nil: true}
	case t.Kind() == reflect.Pointer:
		return &Value{Kind: Pointer, Items: r.contents(v, 1)}
	case t.Kind() == reflect.Array:
		array := &Value{Kind: Array}
		for i := 0; i < v.Len(); i++ {
			array.Items = append(array.Items, r.record(v.Index(i)))
		}
		return array
	case t.Kind() == reflect.Struct:
		return r.structure(addressable(v))
	case t.Kind() == reflect.Interface:
		return r.dynamic(v)
	}
	return &Value{Kind: Opaque, Nil: v.IsNil()}
}

func floatValue(x float64, bits int) *Value {
	if bits == 32 {
		return &Value{Kind: Float32, Bits: math.Float64bits(x)}
	}
	return &Value{Kind: Float64, Bits: math.Float64bits(x)}
}

// contents returns the n items that a pointer, a slice or a map refers to. It records each place
// once, so that a cycle ends.
func (r *recorder) contents(v reflect.Value, n int) []*Value {
	at := place{v.Pointer(), n, v.Type()}
	if items, found := r.seen[at]; found || n == 0 {
		return items
	}
	if r.seen == nil {
		r.seen = map[place][]*Value{}
	}
	items := make([]*Value, n)
	r.seen[at] = items
	switch v.Kind() {
	case reflect.Pointer:
		items[0] = r.record(v.Elem())
	case reflect.Slice:
		for i := range items {
			items[i] = r.record(v.Index(i))
		}
	default:
		var entries [][2]*Value
		for it := v.MapRange(); it.Next(); {
			entries = append(entries, [2]*Value{r.record(it.Key()), r.record(it.Value())})
		}
		sort.Slice(entries, func(i, j int) bool { return order(entries[i][0], entries[j][0], 0) < 0 })
		for i, entry := range entries {
			copy(items[2*i:], entry[:])
		}
	}
	return items
}

// order compares the keys of a map. It looks only so deep, since a key may lead into a cycle.
func order(a, b *Value, depth int) int {
	switch {
	case a == nil || b == nil || depth > 6:
		return 0
	case a.Bits < b.Bits || a.Bits == b.Bits && a.Text < b.Text:
		return -1
	case a.Bits != b.Bits || a.Text != b.Text:
		return 1
	}
	for i := 0; i < len(a.Items) && i < len(b.Items); i++ {
		if sign := order(a.Items[i], b.Items[i], depth+1); sign != 0 {
			return sign
		}
	}
	return len(a.Items) - len(b.Items)
}

// structure records an addressable struct. The types of some standard packages go by their text, since
// equal ones can differ within.
func (r *recorder) structure(v reflect.Value) *Value {
	switch t := v.Type(); t.PkgPath() {
	case "sync", "bufio":
		return &Value{Kind: Opaque, Nil: strings.HasSuffix(t.Name(), "Mutex")} // a free lock holds nothing
	case "time", "math/big", "net/netip", "regexp":
		if marshaler, ok := v.Addr().Interface().(encoding.TextMarshaler); ok {
			if text, err := marshaler.MarshalText(); err == nil {
				return &Value{Kind: Marshaled, Text: string(text)}
			}
		}
	case "bytes", "strings":
		if buffer, ok := v.Addr().Interface().(fmt.Stringer); ok {
			return &Value{Kind: Marshaled, Text: buffer.String()}
		} else if t.Name() == "Reader" { // how far it was read is no result
			return &Value{Kind: Opaque, Text: fmt.Sprintf("%s", v.Field(0))}
		}
	}
	structure := &Value{Kind: Struct}
	for i := 0; i < v.NumField(); i++ {
		item := r.record(field(v, i))
		item.Name = v.Type().Field(i).Name
		structure.Items = append(structure.Items, item)
	}
	return structure
}

// dynamic records an interface.
func (r *recorder) dynamic(v reflect.Value) *Value {
	switch {
	case v.Type() == errorType && v.IsNil():
		return &Value{Kind: Error, Nil: true}
	case v.Type() == errorType:
		return &Value{Kind: Error, Text: fmt.Sprint(v.Interface())}
	case v.IsNil():
		return &Value{Kind: Interface, Nil: true}
	}
	t := v.Elem().Type()
	if r.types != nil {
		r.types[t.String()] = t
	}
	return &Value{Kind: Interface, Text: t.String(), Items: []*Value{r.record(v.Elem())}}
}

// Walk calls visit for v and for each value within it, once.
func Walk(v *Value, visit func(*Value)) {
	seen := map[**Value]bool{}
	for pending := []*Value{v}; len(pending) > 0; {
		v, pending = pending[len(pending)-1], pending[:len(pending)-1]
		visit(v)
		if len(v.Items) > 0 && !seen[&v.Items[0]] {
			seen[&v.Items[0]] = true
			pending = append(pending, v.Items...)
		}
	}
}
