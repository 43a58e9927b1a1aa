package stacks

import (
	"bytes"
	"runtime/pprof"
	"testing"
)

func TestShortName(t *testing.T) {
	for function, want := range map[string]string{
		"example.com/a/b.(*List[go.shape.[]c/d.T]).Len": "b.(*List).Len",
		"gopkg.in/yaml%2ev3.Marshal":                    "yaml.v3.Marshal",
		"memeqbody":                                     "memeqbody",
	} {
		if got := ShortName(function); got != want {
			t.Errorf("%s: got %s, want %s", function, got, want)
		}
	}
}

func TestParseRefusesACutFileAndAnotherKind(t *testing.T) {
	var data bytes.Buffer
	pprof.Lookup("allocs").WriteTo(&data, 0)
	_, whole := Parse(data.Bytes(), Bytes)
	_, cut := Parse(data.Bytes()[:data.Len()/2], Bytes)
	_, other := Parse(data.Bytes(), Time)
	if whole != nil || cut == nil || other == nil {
		t.Errorf("got %v for the whole file, %v for half, and %v for another kind", whole, cut, other)
	}
}
