package gotest

import (
	"maps"
	"testing"
	"time"

	"github.com/google/pprof/profile"

	"example.com/solvebench/internal/base/stacks"
)

func TestAProfileKeepsOnlyWhatWasTimed(t *testing.T) {
	p := &profile.Profile{SampleType: []*profile.ValueType{{Type: string(stacks.Time)}}}
	add := func(timer string, functions ...string) {
		sample := &profile.Sample{Value: []int64{100}, Label: map[string][]string{timerLabel: {timer}}}
		for _, name := range functions {
			sample.Location = append(sample.Location, &profile.Location{Line: []profile.Line{{Function: &profile.Function{Name: name}}}})
		}
		p.Sample = append(p.Sample, sample)
	}
	add("1", "m.beforeTheReset", "testing.(*B).runN")
	add("2", "m.timed", "testing.(*B).runN")
	add("1", "m.onAnotherGoroutine")
	add("2", "runtime.scanObject", "runtime.gcBgMarkWorker")

	// The timer ran for a quarter of the time that the benchmark had a processor.
	keepTimed(p, stacks.Time, Measurement{Timed: time.Second, Elapsed: 6 * time.Second, Waited: 2 * time.Second, resets: 2})
	got := map[string]float64{}
	for _, stack := range stacks.Of(p, stacks.Time) {
		got[stack.Frames[0].Function] = stack.Cost
	}
	if want := map[string]float64{"m.timed": 100, "m.onAnotherGoroutine": 100, "runtime.scanObject": 25}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
