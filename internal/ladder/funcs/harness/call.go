//go:build go1.21

package harness

import (
	"fmt"
	"math"
	"reflect"
)

// A Mode says how the arguments of an Input come about.
type Mode uint8

const (
	Random   Mode = iota // from Seed, with edge values and runs
	Smallest             // the combination of a few small values that has the number Seed
	Typical              // from Seed, with plain values and every list of length Size, for timing
	Fuzzed               // from Tape
	Given                // from Args
)

// An Input is a recipe for arguments. Each call builds its own copy from it.
type Input struct {
	Mode     Mode
	Seed     uint64
	Size     int    // about the length of the longest list or text
	Bits     int    // that an integer may take
	Only     int    // if not 0, the number of the one argument that has this size; the others are short
	Alphabet int    // of a Typical input, as an index of Alphabets
	Scalar   bool   // a Typical input has no list, so its integers are Size
	Tape     []byte // also the first random words for a generator
	Args     *Value
}

// generatorArgs returns the random source and the size for a generator. The first byte of a Fuzzed
// tape sets the size, which is at least 2, since many generators cannot manage less.
func (in Input) generatorArgs() (*Stream, int) {
	if in.Mode == Fuzzed && len(in.Tape) > 0 {
		in.Size, in.Tape = min(int(in.Tape[0])+2, in.Size), in.Tape[1:]
	}
	return &Stream{State: in.Seed, Tape: in.Tape}, in.Size
}

// An Outcome is all that a call did.
type Outcome struct {
	Results, Args *Value // after the call; nil if it panicked
	Panicked      bool
	Panic         string
	Overwrote     bool // the call changed the results of the call before it
}

// A Judgement says which results and arguments are the same, by their index.
type Judgement struct{ Results, Args map[int]bool }

// A Suite is versions of one function, the most trusted first, and how to check them.
type Suite struct {
	Names     []string
	Funcs     []any
	Generate  func(source *Stream, n int) []any // or nil, to draw arguments by their types
	Equal     any                               // a function that compares results, or nil
	Constants Constants

	types map[string]reflect.Type // found in interfaces
}

// arguments builds the arguments of an input for one version.
func (s *Suite) arguments(version int, in Input) []reflect.Value {
	t := reflect.TypeOf(s.Funcs[version])
	args := make([]reflect.Value, t.NumIn())
	for i := range args {
		args[i] = reflect.New(t.In(i)).Elem()
	}
	switch {
	case s.Generate != nil:
		for i, arg := range s.Generate(in.generatorArgs()) {
			if arg != nil {
				args[i].Set(reflect.ValueOf(arg).Convert(t.In(i)))
			}
		}
	case in.Mode == Given:
		s.rebuildAll(args, in.Args)
	case in.Mode == Fuzzed:
		reader := &tapeReader{Input: in}
		for _, arg := range args {
			reader.fill(arg, false)
		}
	default:
		d := newDrawer(in, s.Constants)
		for i, arg := range args {
			if in.Only == 0 || in.Only == i+1 {
				d.fill(arg, in.Size, false)
			} else {
				d.texts = nil // or it might resemble the long one
				d.fill(arg, d.pick(4), false)
			}
		}
	}
	return args
}

// call calls a version, and returns its results and a record of what it did.
func (s *Suite) call(version int, args []reflect.Value) (results []reflect.Value, o Outcome) {
	o.Panicked = true
	defer func() {
		if reason := recover(); o.Panicked {
			o.Panic = fmt.Sprint(reason)
		}
	}()
	if f := reflect.ValueOf(s.Funcs[version]); f.Type().IsVariadic() {
		results = f.CallSlice(args)
	} else {
		results = f.Call(args)
	}
	r := &recorder{types: s.types}
	return results, Outcome{Results: r.recordAll(results), Args: r.recordAll(args)}
}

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
			return x + math.Abs(x)*direction()*100*Tolerance32
		}
		return x + math.Abs(x)*direction()*100*Tolerance64
	}
	switch t := v.Type(); {
	case v.CanFloat() && !math.IsInf(v.Float(), 0):
		v.SetFloat(move(v.Float(), t.Bits()))
	case v.CanComplex():
		v.SetComplex(complex(move(real(v.Complex()), t.Bits()/2), move(imag(v.Complex()), t.Bits()/2)))
	case v.CanInt() && math.Abs(float64(v.Int())) > 1<<40: // it rounds when it becomes a float
		v.SetInt(v.Int() - int64(float64(v.Int())*math.Abs(direction())*100*Tolerance64))
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		for i := 0; i < v.Len(); i++ {
			nudge(v.Index(i), direction, seen)
		}
	case t.Kind() == reflect.Struct && t.PkgPath() != "time":
		for i := 0; i < v.NumField(); i++ {
			nudge(field(v, i), direction, seen)
		}
	case t.Kind() == reflect.Map:
		for _, key := range v.MapKeys() {
			if item := v.MapIndex(key); item.IsValid() && !recursive(t) {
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

// judge asks the suite's Equal about two outcomes. Equal takes all results of both, with or
// without a final error, or else two values of one type. In that case it gets each result of that
// type, or each such argument if there is no such result.
func (s *Suite) judge(a, b Outcome) Judgement {
	f, equal := reflect.TypeOf(s.Funcs[0]), reflect.ValueOf(s.Equal)
	ask := func(x, y []*Value) bool {
		args := make([]reflect.Value, 2*len(x))
		for i := range args {
			args[i] = reflect.New(equal.Type().In(i)).Elem()
		}
		s.rebuildAll(args[:len(x)], &Value{Items: x})
		s.rebuildAll(args[len(x):], &Value{Items: y})
		return equal.Call(args)[0].Bool()
	}
	j := Judgement{Results: map[int]bool{}, Args: map[int]bool{}}
	if n := equal.Type().NumIn() / 2; n > 1 {
		same := ask(a.Results.Items[:n], b.Results.Items[:n])
		for i := 0; i < n; i++ {
			j.Results[i] = same
		}
		return j
	}
	for i := 0; i < f.NumOut(); i++ {
		if f.Out(i) == equal.Type().In(0) {
			j.Results[i] = ask(a.Results.Items[i:i+1], b.Results.Items[i:i+1])
		}
	}
	for i := 0; i < f.NumIn() && len(j.Results) == 0; i++ {
		if f.In(i) == equal.Type().In(0) {
			j.Args[i] = ask(a.Args.Items[i:i+1], b.Args.Items[i:i+1])
		}
	}
	return j
}

// Check calls the given versions on an input, and describes the first difference from the first
// of them. It returns "" if there is none.
func (s *Suite) Check(in Input, versions []int) string {
	var equal func(a, b Outcome) Judgement
	if s.Equal != nil {
		equal = s.judge
	}
	if s.types == nil {
		s.types = map[string]reflect.Type{}
	}
	first := versions[0]
	wanted, want := s.call(first, s.arguments(first, in))
	for _, version := range versions[1:] {
		results, got := s.call(version, s.arguments(version, in))
		difference := Compare(want, got, equal).Difference
		if difference != "" && !want.Panicked && HasFloats(want) {
			s.addSlack(first, in, want)
			difference = Compare(want, got, equal).Difference
		}
		if difference != "" {
			return fmt.Sprintf("%s, on the arguments %s\n%s: %s%s\n%s: %s%s", difference, sprint(s.arguments(first, in)),
				s.Names[first], sprint(wanted), want.Panic, s.Names[version], sprint(results), got.Panic)
		}
	}
	return ""
}

func sprint(values []reflect.Value) (text string) {
	for _, v := range values {
		text += fmt.Sprintf("%#v ", v)
	}
	return text
}

// HasFloats reports whether a result or an argument of a call that returned holds a float.
func HasFloats(o Outcome) (found bool) {
	Walk(&Value{Items: []*Value{o.Results, o.Args}}, func(v *Value) {
		found = found || v.Kind == Float32 || v.Kind == Float64
	})
	return found
}
