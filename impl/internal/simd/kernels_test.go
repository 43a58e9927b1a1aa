//go:build amd64 && !purego

package simd

import (
	"slices"
	"testing"

	"golang.org/x/sys/cpu"
)

// The callers' tests skip the kernels that are not available, so this must not go wrong quietly.
func TestAvailableSetsAreThoseOfTheProcessor(t *testing.T) {
	for set, want := range map[Set]bool{
		Portable: true, AVX2: cpu.X86.HasAVX2, NEON: false,
		AVX512: cpu.X86.HasAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW,
	} {
		if got := slices.Contains(Available(), set); got != want {
			t.Errorf("%v is available: %t, want %t", set, got, want)
		}
	}
}
