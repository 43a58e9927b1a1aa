//go:build go1.21

package harness

import (
	"math"
	"reflect"
)

// addSlack measures how sensitive the floats of an outcome are, by calling the version on
// arguments that are moved a little. A hundredth of the effect is put down to rounding. That
// covers a sum whose terms cancel, and does not cover a wrong side of a jump.
func (s *Suite) addSlack(version int, in Input, o Outcome) {
	for round := uint64(0); round < 4; round++ {
		args, source := s.arguments(version, in), &Stream{State: round}
		direction := func() float64 { return float64(source.Int63())/(1<<62) - 1 }
		if round == 0 {
			direction = func() float64 { return 1 }
		}
		seen := map[place]bool{}
		for _, arg := range args {
			nudge(arg, direction, seen)
		}
		if _, moved := s.call(version, args); !moved.Panicked {
			widen(o.Results, moved.Results, map[*Value]bool{})
			widen(o.Args, moved.Args, map[*Value]bool{})
		}
	}
}

// nudge moves each float in v by up to a hundred times its tolerance.
func nudge(v reflect.Value, direction func() float64, seen map[place]bool) {
	move := func(x float64, bits int) float64 {
		if bits == 32 {
			return x + math.Abs(x)*direction()*100*tolerance32
		}
		return x + math.Abs(x)*direction()*100*tolerance64
	}
	switch t := v.Type(); {
	case v.CanFloat() && !math.IsInf(v.Float(), 0):
		v.SetFloat(move(v.Float(), t.Bits()))
	case v.CanComplex():
		v.SetComplex(complex(move(real(v.Complex()), t.Bits()/2), move(imag(v.Complex()), t.Bits()/2)))
	case v.CanInt() && math.Abs(float64(v.Int())) > 1<<40: // it rounds when it becomes a float
		v.SetInt(v.Int() - int64(float64(v.Int())*math.Abs(direction())*100*tolerance64))
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		for i := 0; i < v.Len(); i++ {
			nudge(v.Index(i), direction, seen)
		}
	case t.Kind() == reflect.Struct && t.PkgPath() != "time":
		for i := 0; i < v.NumField(); i++ {
			nudge(field(v, i), direction, seen)
		}
	case t.Kind() == reflect.Map && !seen[place{v.Pointer(), 1, t}]:
		seen[place{v.Pointer(), 1, t}] = true
		for _, key := range v.MapKeys() {
			if item := v.MapIndex(key); item.IsValid() {
				item = addressable(item)
				nudge(item, direction, seen)
				v.SetMapIndex(key, item)
			}
		}
	case t.Kind() == reflect.Pointer && !v.IsNil() && !seen[place{v.Pointer(), 1, t}]:
		seen[place{v.Pointer(), 1, t}] = true
		nudge(v.Elem(), direction, seen)
	}
}

// widen raises the Slack of each float in v to a hundredth of its distance from that in moved.
func widen(v, moved *Value, seen map[*Value]bool) {
	if v.Kind != moved.Kind || len(v.Items) != len(moved.Items) || seen[v] {
		return
	}
	if v.Kind == Float32 || v.Kind == Float64 {
		if distance := math.Abs(v.Float() - moved.Float()); distance < math.Inf(1) {
			v.Slack = max(v.Slack, distance/100)
		}
	}
	for i := range v.Items {
		seen[v] = true
		widen(v.Items[i], moved.Items[i], seen)
	}
}

// HasFloats reports whether a result or an argument of a call that returned holds a float.
func HasFloats(o Outcome) (found bool) {
	Walk(&Value{Items: []*Value{o.Results, o.Args}}, func(v *Value) {
		found = found || v.Kind == Float32 || v.Kind == Float64
	})
	return found
}
