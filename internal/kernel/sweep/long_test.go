//go:build long

package sweep

import "testing"

func TestLongSweepMatchesAllTotalsMethod(t *testing.T) {
	const m = 27 // the other method takes 1 GiB
	want := winsByTotal(m)
	eachKernel(t, func(t *testing.T, k kernel) {
		checkEveryTotal(t, &Sweeper{shape: shapeOf(m), kernel: k, workers: 2}, want)
	})
}

func TestLongSweepKeepsKnownShortcuts(t *testing.T) {
	for m := 27; m <= 32; m++ {
		checkShortcuts(t, m)
	}
}

func TestLongKernelsAgreeOnALargeInput(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel) {
		checkEveryTotal(t, &Sweeper{shape: shapeOf(34), kernel: k, workers: 2}, map[int]bool{390: true})
	})
}
