//go:build long

package predictwinner

import (
	"testing"

	"example.com/solvebench/impl/internal/simd"
)

func TestLongProjectEuler477(t *testing.T) {
	checkEuler477(t, fusion(simd.DefaultTuning()), 100_000_000, 25044905874565165)
}
