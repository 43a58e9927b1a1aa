package predictwinner

import (
	"math/rand/v2"
	"testing"

	"example.com/solvebench/impl"
)

func TestTunedSolversAgreeWithDP1D(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	limits := checks().Random
	limits.MaxSize = 400
	for range 1000 {
		row := checks().Generate(r, limits)
		want, _ := dp1D().Solve(t.Context(), row, impl.Options{})
		if got, err := dpSIMD().Solve(t.Context(), row, impl.Options{}); err != nil || got != want {
			t.Fatalf("dp-simd on %v: got %+v, %v, want %+v", row, got, err, want)
		}
		if got, err := fusion().Solve(t.Context(), row, impl.Options{}); err != nil || got.Value != want.Value {
			t.Fatalf("fusion on %v: got %+v, %v, want %+v", row, got, err, want)
		}
	}
}
