// Package simd holds the vector kernels of the tuned solvers, one for each instruction set, and
// tells which of them this processor can run. Each kernel has a portable twin in the package that
// calls it. The assembly is written by the program in scripts/asmgen.
package simd

//go:generate go run -C ../../../scripts/asmgen . -out ../../impl/internal/simd/kernels_amd64.s -neon ../../impl/internal/simd/kernels_arm64.s

// Set is an instruction set.
type Set int

const (
	Portable Set = iota // plain Go, which has no kernels here
	AVX2
	AVX512 // the F and BW parts, which every processor since Skylake has if it has any
	NEON
)

func (s Set) String() string { return [...]string{"portable", "AVX2", "AVX-512", "NEON"}[s] }

// VectorBytes is the width of a vector register.
func (s Set) VectorBytes() int { return [...]int{AVX2: 32, AVX512: 64, NEON: 16}[s] }

// Narrower is the set to fall back on, which every processor with s has too.
func (s Set) Narrower() Set {
	if s == AVX512 {
		return AVX2
	}
	return Portable
}

// Available lists the sets that this build and this processor can run, from [Widest] to [Portable].
func Available() []Set { return downFrom(Widest()) }

// Built lists the sets that this build has code for, whether or not the processor can run it.
func Built() []Set { return downFrom(widestBuilt) }

func downFrom(s Set) []Set {
	if s == Portable {
		return []Set{s}
	}
	return append([]Set{s}, downFrom(s.Narrower())...)
}
