//go:build tools

package cli

import "testing"

func TestToolsDocsShowRealOutput(t *testing.T) { expectRealOutput(t, true) }
