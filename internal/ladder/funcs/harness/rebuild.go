//go:build go1.21

package harness

import (
	"encoding"
	"errors"
	"io"
	"reflect"
)

// rebuildAll sets each target to the Go value that an item of values records.
func (s *Suite) rebuildAll(targets []reflect.Value, values *Value) {
	b := builder{types: s.types, built: map[**Value]reflect.Value{}}
	for i, target := range targets {
		b.build(target, values.Items[i])
	}
}

// A builder is the reverse of a recorder.
type builder struct {
	types map[string]reflect.Type
	built map[**Value]reflect.Value // pointers, slices and maps, by their first item
}

func (b builder) build(v reflect.Value, from *Value) {
	t := v.Type()
	if len(from.Items) > 0 && b.built[&from.Items[0]].IsValid() {
		v.Set(b.built[&from.Items[0]])
		return
	}
	switch {
	case from.Nil || from.Kind == Opaque:
	case from.Kind == Bool:
		v.SetBool(from.Bits == 1)
	case from.Kind == Int:
		v.SetInt(int64(from.Bits))
	case from.Kind == Uint:
		v.SetUint(from.Bits)
	case v.CanFloat():
		v.SetFloat(from.Float())
	case v.CanComplex():
		v.SetComplex(complex(from.Items[0].Float(), from.Items[1].Float()))
	case from.Kind == String:
		v.SetString(string([]byte(from.Text)))
	case from.Kind == Bytes:
		v.SetBytes([]byte(from.Text)[:len(from.Text):len(from.Text)])
	case from.Kind == Error:
		v.Set(reflect.ValueOf(errors.New(from.Text)))
	case from.Kind == Marshaled && (t.PkgPath() == "bytes" || t.PkgPath() == "strings"):
		io.WriteString(v.Addr().Interface().(io.Writer), from.Text)
	case from.Kind == Marshaled:
		v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(from.Text))
	case from.Kind == Interface:
		if b.types[from.Text] == nil {
			panic("cannot rebuild a value of type " + from.Text + " within an interface")
		}
		inner := reflect.New(b.types[from.Text]).Elem()
		b.build(inner, from.Items[0])
		v.Set(inner)
	case from.Kind == Struct:
		for i, item := range from.Items {
			if f, found := t.FieldByName(item.Name); found && len(f.Index) == 1 {
				b.build(field(v, f.Index[0]), item)
			} else if len(from.Items) == t.NumField() {
				b.build(field(v, i), item)
			}
		}
	default:
		b.buildItems(v, from)
	}
}

func (b builder) buildItems(v reflect.Value, from *Value) {
	t, n := v.Type(), len(from.Items)
	switch from.Kind {
	case Pointer:
		v.Set(reflect.New(t.Elem()))
	case Slice:
		v.Set(reflect.MakeSlice(t, n, n))
	case Map:
		v.Set(reflect.MakeMap(t))
	}
	if n > 0 && from.Kind != Array {
		b.built[&from.Items[0]] = v
	}
	for i, item := range from.Items {
		switch {
		case from.Kind == Pointer:
			b.build(v.Elem(), item)
		case from.Kind != Map:
			b.build(v.Index(i), item)
		case i%2 == 1:
			key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			b.build(key, from.Items[i-1])
			b.build(value, item)
			v.SetMapIndex(key, value)
		}
	}
}
