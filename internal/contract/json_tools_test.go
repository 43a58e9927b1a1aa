//go:build unix && tools

package contract

import "testing"

// These commands compile and time other programs.
func TestToolsJSONFields(t *testing.T) { expectFieldsPinned(t, "testdata/json/tools") }
