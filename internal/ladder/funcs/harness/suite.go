//go:build go1.21

package harness

import (
	"fmt"
	"reflect"
	"strings"
)

// A Suite is versions of one function, the most trusted first, and how to check them.
type Suite struct {
	Versions []Version
	Draw     Drawing
	Judge    func(s *Suite, a, b Outcome) Judgement // if not nil, it overrides the usual rules

	types map[string]reflect.Type // found in interfaces, by name
}

// A Version is one of the functions.
type Version struct {
	Name string
	Func any
	// Loop takes the arguments of several calls, and returns a function that makes so many calls, with
	// each set of arguments in turn. It is generated for the signature, so that no reflection is timed.
	Loop func(calls [][]reflect.Value) (run func(times int))
}

// An Outcome is all that a call did.
type Outcome struct {
	Results, Args *Value // after the call; nil if it panicked
	Panicked      bool
	Panic         string
	Overwrote     bool // the call changed the results of the call before it
}

// arguments builds the arguments of an input for one version.
func (s *Suite) arguments(version int, in Input) []reflect.Value {
	t := reflect.TypeOf(s.Versions[version].Func)
	args := make([]reflect.Value, t.NumIn())
	for i := range args {
		args[i] = reflect.New(t.In(i)).Elem()
	}
	s.Draw(in, args)
	return args
}

// invoke calls a version. The outcome says only whether it panicked.
func (s *Suite) invoke(version int, args []reflect.Value) (results []reflect.Value, o Outcome) {
	o.Panicked = true
	defer func() {
		if reason := recover(); o.Panicked {
			o.Panic = fmt.Sprint(reason)
		}
	}()
	f := reflect.ValueOf(s.Versions[version].Func)
	if f.Type().IsVariadic() {
		return f.CallSlice(args), Outcome{}
	}
	return f.Call(args), Outcome{}
}

// record completes the outcome of a call with copies of its results and arguments.
func (s *Suite) record(o Outcome, results, args []reflect.Value) Outcome {
	if r := (&recorder{types: s.types}); !o.Panicked {
		o.Results, o.Args = r.recordAll(results), r.recordAll(args)
	}
	return o
}

// call calls a version, and returns its results and all that it did.
func (s *Suite) call(version int, args []reflect.Value) ([]reflect.Value, Outcome) {
	results, o := s.invoke(version, args)
	return results, s.record(o, results, args)
}

// Check calls the given versions on an input, and describes the first difference from the first
// of them. It returns "" if there is none.
func (s *Suite) Check(in Input, versions []int) string {
	var equal func(a, b Outcome) Judgement
	if s.Judge != nil {
		equal = func(a, b Outcome) Judgement { return s.Judge(s, a, b) }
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
				s.Versions[first].Name, sprint(wanted), want.Panic, s.Versions[version].Name, sprint(results), got.Panic)
		}
	}
	return ""
}

func sprint(values []reflect.Value) string {
	return "(" + strings.Join(newPrinter("_").all(values), ", ") + ") "
}

// Repeater returns a function that calls a version on each input, for so many rounds. That function
// hands the calls to timed, which must make them, and does all other work outside it. If a call
// changes its arguments, each gets its own, and copies is true.
func (s *Suite) Repeater(version int, inputs []Input) (repeat func(rounds int, timed func(calls func())), copies bool) {
	const mostValues = 1 << 20 // in the arguments that are built ahead
	reusable, values := true, 0
	for _, in := range inputs {
		args := s.arguments(version, in)
		before := new(recorder).recordAll(args)
		_, after := s.call(version, args)
		reusable, values = reusable && reflect.DeepEqual(before, after.Args), values+64
		Walk(before, func(v *Value) {
			// A call can use up a function, a channel or a reader without a visible change.
			reusable, values = reusable && (v.Kind != Opaque || v.Nil), values+1+len(v.Text)/8
		})
	}
	build := func(rounds int) (run func(times int)) {
		calls := make([][]reflect.Value, rounds*len(inputs))
		for i := range calls {
			calls[i] = s.arguments(version, inputs[i%len(inputs)])
		}
		return s.Versions[version].Loop(calls)
	}
	if reusable {
		run := build(1)
		return func(rounds int, timed func(calls func())) { timed(func() { run(rounds * len(inputs)) }) }, false
	}
	return func(rounds int, timed func(calls func())) {
		for batch := 1 + mostValues/values; rounds > 0; rounds -= batch {
			batch = min(batch, rounds)
			run := build(batch)
			timed(func() { run(batch * len(inputs)) })
		}
	}, true
}
