// Package avx2test keeps the tests of the assembly from being skipped unseen.
package avx2test

import (
	"testing"

	"example.com/solvebench/internal/base/testenv"
	"example.com/solvebench/internal/kernel/avx2"
)

// Require ends a test of the assembly where it cannot run. A build without the assembly has
// nothing to test, while a processor without AVX2 counts as a missing tool.
func Require(t testing.TB) {
	t.Helper()
	if !avx2.Built {
		t.Skip("this build has no AVX2 assembly")
	}
	if !avx2.Available() {
		testenv.Missing(t, "the tests of the assembly need a processor with AVX2")
	}
}
