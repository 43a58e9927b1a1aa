//go:build amd64 && !purego

package avx2

import (
	"testing"

	"golang.org/x/sys/cpu"
)

// The callers' tests skip the kernels unless they are available, so this must not go wrong quietly.
func TestKernelsAreAvailableOnAProcessorWithAVX2(t *testing.T) {
	if Available() != cpu.X86.HasAVX2 {
		t.Errorf("Available() is %t, but HasAVX2 is %t", Available(), cpu.X86.HasAVX2)
	}
}
