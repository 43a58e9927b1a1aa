//go:build go1.21

package harness

import (
	"reflect"
	"sync"
	"unsafe"
)

// field returns a field of an addressable struct, writable even if it is unexported.
func field(v reflect.Value, i int) reflect.Value {
	f := v.Field(i)
	return reflect.NewAt(f.Type(), unsafe.Pointer(f.UnsafeAddr())).Elem()
}

// addressable returns v, or a copy of it that has an address.
func addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	duplicate := reflect.New(v.Type()).Elem()
	duplicate.Set(v)
	return duplicate
}

func isBytes(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8
}

// parts returns the types of the values that are drawn one by one for a value of type t.
func parts(t reflect.Type) (types []reflect.Type) {
	if isBytes(t) || libraryTypeOf(t.PkgPath(), t.Name()) != nil {
		return nil
	}
	switch t.Kind() {
	case reflect.Map:
		return []reflect.Type{t.Key(), t.Elem()}
	case reflect.Array, reflect.Pointer, reflect.Slice:
		return []reflect.Type{t.Elem()}
	case reflect.Struct:
		for i := 0; i < t.NumField(); i++ {
			types = append(types, t.Field(i).Type)
		}
	}
	return types
}

// within returns the types of all that a value of type t can hold, at any depth.
func within(t reflect.Type) map[reflect.Type]bool {
	found := map[reflect.Type]bool{}
	for pending := parts(t); len(pending) > 0; pending = pending[1:] {
		if part := pending[0]; !found[part] {
			found[part], pending = true, append(pending, parts(part)...)
		}
	}
	return found
}

// facts is what drawing asks of a type for each of its values, and is slow to work out.
type facts struct {
	library   *libraryType
	recursive bool   // a value can hold another of its type
	flat      bool   // a copy of a value shares no memory that can be written
	depth     int    // of slices and maps within each other; a recursive type counts as one
	branches  []bool // whether each field leads back to the struct's own type
}

var knownFacts sync.Map // by reflect.Type

func factsOf(t reflect.Type) *facts {
	if known, found := knownFacts.Load(t); found {
		return known.(*facts)
	}
	isList := t.Kind() == reflect.Slice || t.Kind() == reflect.Map
	f := &facts{library: libraryTypeOf(t.PkgPath(), t.Name()), recursive: within(t)[t]}
	f.flat = f.library == nil && !f.recursive && !isList && t.Kind() != reflect.Pointer
	for _, part := range parts(t) {
		f.branches = append(f.branches, within(part)[t])
		if !f.recursive {
			f.depth, f.flat = max(f.depth, factsOf(part).depth), f.flat && factsOf(part).flat
		}
	}
	if f.recursive || isList || f.library != nil && f.library.sized {
		f.depth++
	}
	knownFacts.Store(t, f)
	return f
}

func recursive(t reflect.Type) bool { return factsOf(t).recursive }
