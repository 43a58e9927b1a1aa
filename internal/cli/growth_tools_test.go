//go:build tools

package cli

import "testing"

// These scripts build and run benchmarks, so `make test` leaves them out.
func TestGrowthScriptsWithTools(t *testing.T) { runGateScripts(t, "testdata/growth") }
