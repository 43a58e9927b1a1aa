// Package simdtest runs a test on each instruction set, and keeps any from being skipped unseen.
package simdtest

import (
	"slices"
	"testing"

	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/internal/base/testenv"
)

// Each runs a subtest for each set of this build, the portable one included. A processor without
// AVX2 counts as a missing tool. Many lack AVX-512, so that is only reported.
func Each(t *testing.T, test func(*testing.T, simd.Set)) {
	for _, set := range simd.Built() {
		t.Run(set.String(), func(t *testing.T) {
			switch {
			case slices.Contains(simd.Available(), set):
				test(t, set)
			case set == simd.AVX512:
				t.Skip("skipped: the tests of the AVX-512 kernels need a processor that has it")
			default:
				testenv.Missing(t, "the tests of the assembly need a processor with "+set.String())
			}
		})
	}
}
