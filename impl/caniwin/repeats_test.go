package caniwin

import (
	"testing"

	"example.com/solvebench/impl"
)

func TestAddedUpCallsAreThoseOfTheRealSearch(t *testing.T) {
	for m := int64(1); m <= 10; m++ {
		for total := int64(1); total <= sumUpTo(m); total++ {
			want, _ := bitmask().Solve(t.Context(), impl.Input{m, total}, impl.Options{})
			if got, err := addUpCalls(t.Context(), m, total); err != nil || got != want.States {
				t.Fatalf("(%d, %d): got %d, %v, want %d", m, total, got, err, want.States)
			}
		}
	}
}
