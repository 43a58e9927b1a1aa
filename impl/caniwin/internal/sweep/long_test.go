//go:build long

package sweep

import (
	"testing"

	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/impl/internal/simd/simdtest"
)

func TestLongSweepMatchesAllTotalsMethod(t *testing.T) {
	const m = 27 // the other method takes 1 GiB
	want := winsByTotal(m)
	simdtest.Each(t, func(t *testing.T, set simd.Set) {
		checkEveryTotal(t, New(m, 2, simd.Tuning{Set: set}), want)
	})
}

func TestLongSweepKeepsKnownShortcuts(t *testing.T) {
	for m := 28; m <= 32; m++ {
		checkShortcuts(t, m)
	}
}

func TestLongKernelsAgreeOnALargeInput(t *testing.T) {
	simdtest.Each(t, func(t *testing.T, set simd.Set) {
		checkEveryTotal(t, New(34, 2, simd.Tuning{Set: set}), map[int]bool{390: true})
	})
}
