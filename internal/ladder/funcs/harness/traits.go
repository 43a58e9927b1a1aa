//go:build go1.21

package harness

import (
	"reflect"
	"time"
)

// Traits are the ways in which the arguments of a function can be large.
type Traits struct {
	Depth   int   // of lists within lists, with text as one
	Text    bool  // whether there are strings or bytes
	IntBits int   // of the widest integer, or 0
	Lists   []int // the numbers of the arguments that hold a list or text, from 1
}

func traitsOf(f reflect.Type) (traits Traits) {
	for i := 0; i < f.NumIn(); i++ {
		var own Traits
		own.add(f.In(i), map[reflect.Type]bool{})
		traits.Depth, traits.IntBits = max(traits.Depth, own.Depth), max(traits.IntBits, own.IntBits)
		if traits.Text = traits.Text || own.Text; own.Depth > 0 {
			traits.Lists = append(traits.Lists, i+1)
		}
	}
	return traits
}

func (traits *Traits) add(t reflect.Type, seen map[reflect.Type]bool) {
	switch {
	case seen[t] || staysZero(t) || t == reflect.TypeOf(time.Time{}):
	case t.Kind() == reflect.String || t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		traits.Text, traits.Depth = true, max(traits.Depth, 1)
	case t.Kind() >= reflect.Int && t.Kind() <= reflect.Uintptr:
		traits.IntBits = max(traits.IntBits, t.Bits())
	default:
		seen[t], traits.Depth = true, max(traits.Depth, factsOf(t).depth)
		for _, part := range parts(t) {
			traits.add(part, seen)
		}
	}
}
