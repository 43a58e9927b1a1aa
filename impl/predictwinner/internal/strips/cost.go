package strips

import "example.com/solvebench/impl/internal/simd"

// Bytes is the most memory that [Value] takes for a row of n numbers, with any instruction set.
func Bytes(n int, small bool) float64 {
	const (
		edgeAndBases = 9    // bytes for each number
		rounding     = 1.13 // by the runtime, to a size class
	)
	vectorBytes := simd.AVX2.VectorBytes()
	if small || n >= shortestRow[simd.AVX512] {
		vectorBytes = simd.AVX512.VectorBytes()
	}
	return rounding * float64((n+2*simd.StripVectors+2)*(vectorBytes+edgeAndBases))
}
