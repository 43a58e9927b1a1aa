package stacks

import (
	"bytes"
	"runtime/pprof"
	"slices"
	"testing"

	"github.com/google/pprof/profile"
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

func TestAPreemptedFunctionKeepsItsTime(t *testing.T) {
	recorded := &profile.Profile{SampleType: []*profile.ValueType{{Type: string(Time)}}}
	for i, name := range []string{"runtime.asyncPreempt", "m.Fill", "m.BenchmarkFill"} {
		function := &profile.Function{ID: uint64(i + 1), Name: name}
		recorded.Function = append(recorded.Function, function)
		recorded.Location = append(recorded.Location, &profile.Location{ID: function.ID, Line: []profile.Line{{Function: function}}})
	}
	preempted, running, callerUnknown := recorded.Location, recorded.Location[1:], recorded.Location[:1]
	for _, stack := range [][]*profile.Location{preempted, running, callerUnknown} {
		recorded.Sample = append(recorded.Sample, &profile.Sample{Location: stack, Value: []int64{10}})
	}
	var data bytes.Buffer
	recorded.Write(&data)
	parsed, err := Parse(data.Bytes(), Time)
	if err != nil {
		t.Fatal(err)
	}
	var charged []string
	for _, stack := range Of(parsed, Time) {
		charged = append(charged, stack.Frames[0].Function)
	}
	if want := []string{"m.Fill", "m.Fill", "runtime.asyncPreempt"}; !slices.Equal(charged, want) {
		t.Errorf("the samples are charged to %v, want %v", charged, want)
	}
}
