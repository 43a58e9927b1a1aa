//go:build go1.21

package harness

import (
	"reflect"
	"sync"
	"time"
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

var recursiveTypes, typeDepths sync.Map // by reflect.Type

// recursive reports whether a value of type t can hold another of its type.
func recursive(t reflect.Type) bool {
	known, found := recursiveTypes.Load(t)
	if !found {
		known = holds(t, t, map[reflect.Type]bool{})
		recursiveTypes.Store(t, known)
	}
	return known.(bool)
}

// Depth returns how many slices and maps lie within each other in t. A recursive type counts as
// one, and a string as none.
func Depth(t reflect.Type) int {
	if known, found := typeDepths.Load(t); found {
		return known.(int)
	}
	depth := 0
	if recursive(t) {
		depth = 1
	} else if t != reflect.TypeOf(time.Time{}) {
		for _, part := range parts(t) {
			depth = max(depth, Depth(part))
		}
		if t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
			depth++
		}
	}
	typeDepths.Store(t, depth)
	return depth
}
