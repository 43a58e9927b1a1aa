//go:build go1.21

package harness

import (
	"reflect"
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
		types, depth := within(f.In(i)), 0
		types[f.In(i)] = true
		for t := range types {
			depth = max(depth, factsOf(t).depth)
			if t.Kind() == reflect.String || isBytes(t) {
				traits.Text, depth = true, max(depth, 1)
			} else if t.Kind() >= reflect.Int && t.Kind() <= reflect.Uintptr {
				traits.IntBits = max(traits.IntBits, t.Bits())
			}
		}
		if traits.Depth = max(traits.Depth, depth); depth > 0 {
			traits.Lists = append(traits.Lists, i+1)
		}
	}
	return traits
}
