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

// parts returns the types of the values that a value of type t holds directly.
func parts(t reflect.Type) (types []reflect.Type) {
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

// holds reports whether a value of type t can hold one of type inner, at any depth.
func holds(t, inner reflect.Type, seen map[reflect.Type]bool) bool {
	seen[t] = true
	for _, part := range parts(t) {
		if part == inner || !seen[part] && holds(part, inner, seen) {
			return true
		}
	}
	return false
}

// flat reports whether a copy of a value of type t shares no memory that can be written.
func flat(t reflect.Type) bool {
	if kind := t.Kind(); kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map {
		return false
	}
	for _, part := range parts(t) {
		if !flat(part) {
			return false
		}
	}
	return true
}

// facts is what is asked of a type for each of its values, and is slow to work out.
type facts struct {
	recursive bool     // a value can hold another of its type
	depth     int      // of slices and maps within each other; a recursive type counts as one
	staysZero bool     // it is a lock or a buffer, whose only sure state is the zero one
	fields    []string // the names of a struct's
	branches  []bool   // whether each field leads back to the struct's own type
}

var knownFacts sync.Map // by reflect.Type

func factsOf(t reflect.Type) *facts {
	if known, found := knownFacts.Load(t); found {
		return known.(*facts)
	}
	path, name := t.PkgPath(), t.String()
	f := &facts{recursive: holds(t, t, map[reflect.Type]bool{})}
	f.staysZero = path == "sync" || path == "sync/atomic" || name == "bytes.Buffer" || name == "strings.Builder"
	for i, part := range parts(t) {
		if t.Kind() == reflect.Struct {
			f.fields = append(f.fields, t.Field(i).Name)
			f.branches = append(f.branches, holds(part, t, map[reflect.Type]bool{}))
		}
		if !f.recursive && name != "time.Time" {
			f.depth = max(f.depth, factsOf(part).depth)
		}
	}
	if f.recursive || t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
		f.depth++
	}
	knownFacts.Store(t, f)
	return f
}

func recursive(t reflect.Type) bool { return factsOf(t).recursive }

func staysZero(t reflect.Type) bool { return t.Kind() == reflect.Struct && factsOf(t).staysZero }
