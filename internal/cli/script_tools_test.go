//go:build tools

package cli

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// These scripts start compilers or take real time, so `make test` leaves them out.
func TestScriptsWithTools(t *testing.T) {
	testscript.Run(t, scriptParams("testdata/tools"))
}
