//go:build tools

package cli

import "testing"

// These run the real gate many times. Their slowdown is an allocation, which no load can hide.
func TestBisectAndHistoryWithTools(t *testing.T) { runGateScripts(t, "testdata/revisions") }
