package main

import (
	"reflect"
	"testing"

	"example.com/solvebench/internal/base/benchfile"
)

func TestEachPairGetsOnlyTheInputsThatBothRan(t *testing.T) {
	file, _ := benchfile.Parse("results", []byte(`
BenchmarkSolve/game=g/input=small/impl=a 1 1 ns/op
BenchmarkSolve/game=g/input=small/impl=b 1 1 ns/op
BenchmarkSolve/game=g/input=small/impl=c 1 1 ns/op
BenchmarkSolve/game=g/input=large/impl=b 1 1 ns/op
BenchmarkSolve/game=g/input=large/impl=c 1 1 ns/op
BenchmarkSolve/game=g/input=huge/impl=c 1 1 ns/op
BenchmarkSum/game=g/input=huge/impl=sum 1 1 ns/op
BenchmarkSolve/game=h/input=small/impl=a 1 1 ns/op
`))
	want := []step{{"g", "a", "b", []string{"small"}}, {"g", "b", "c", []string{"small", "large"}}}
	if got := steps(file); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}
