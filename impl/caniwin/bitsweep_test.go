package caniwin

import (
	"testing"

	"example.com/solvebench/impl"
)

func TestBitSweepAgreesWithArrayMemo(t *testing.T) {
	for in := range enumerate(impl.Limits{MinSize: 1, MaxSize: 16, MinValue: -1, MaxValue: 138}) {
		got, err := bitSweep().Solve(t.Context(), in, impl.Options{})
		want, _ := arrayMemo().Solve(t.Context(), in, impl.Options{})
		if err != nil || got.Answer != want.Answer {
			t.Fatalf("%v: got %v, %v, want %v", in, got.Answer, err, want.Answer)
		}
	}
}
