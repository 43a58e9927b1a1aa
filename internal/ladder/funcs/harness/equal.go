//go:build go1.21

package harness

import "reflect"

// ByEqual returns a Suite.Judge that asks a function of the user's about two outcomes. That function
// takes all results of both, with or without a final error, or else two values of one type. In that
// case it gets each result of that type, or each such argument if there is no such result.
func ByEqual(equal any) func(s *Suite, a, b Outcome) Judgement {
	return func(s *Suite, a, b Outcome) Judgement { return s.judgeBy(reflect.ValueOf(equal), a, b) }
}

func (s *Suite) judgeBy(equal reflect.Value, a, b Outcome) Judgement {
	f := reflect.TypeOf(s.Versions[0].Func)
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
