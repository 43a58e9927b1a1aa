//go:build long

package caniwin

import (
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/caniwin/internal/layers"
	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/internal/gamekit/meter"
)

var layered = simd.Tuning{Set: simd.ForLeaves()[0]}

// No plain method reaches these totals at such an M. But the second player wins them by answering
// x with M+1-x, which the engine does not know.
func TestLongLayersLoseMultiplesOfMPlusOne(t *testing.T) {
	for _, in := range []impl.Input{{58, 295}, {98, 297}, {148, 298}} {
		wins, _, err := meter.Run(t.Context(), func(count *meter.Meter) bool { return layers.Wins(in[0], in[1], 2, layered, count) })
		if wins || err != nil {
			t.Errorf("%v: got %t, %v", in, wins, err)
		}
	}
}

func TestLongSweepsAgreeOnTheLargestTotals(t *testing.T) {
	losses := 0
	for _, in := range []impl.Input{{35, 281}, {35, 282}, {35, 300}, {33, 265}, {33, 266}, {33, 299}, {38, 300}} {
		full, fullErr := bitSweep(simd.DefaultTuning()).Solve(t.Context(), in, impl.Options{Threads: 2})
		got, err := layerSweep(layered).Solve(t.Context(), in, impl.Options{Threads: 2})
		if fullErr != nil || err != nil || full.Answer != got.Answer {
			t.Errorf("%v: the full sweep gives %s, %v, and the layers %s, %v", in, full.Answer, fullErr, got.Answer, err)
		}
		if full.Answer == impl.Bool(false) {
			losses++
		}
	}
	if losses == 0 {
		t.Error("no total is lost, so a solver that always says true would pass")
	}
}
