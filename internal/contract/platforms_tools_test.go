//go:build tools

package contract

import (
	"os"
	"testing"

	"golang.org/x/tools/go/packages"
)

// With the native build, these two platforms cover every file. Checking their types is much quicker
// than compiling the standard library for each.
func TestToolsEveryPlatformBuilds(t *testing.T) {
	for goos, goarch := range map[string]string{"darwin": "arm64", "windows": "amd64"} {
		loaded, err := packages.Load(&packages.Config{
			Mode: packages.LoadAllSyntax, Dir: "../..",
			Env: append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch, "CGO_ENABLED=0"),
		}, "./...")
		if err != nil || len(loaded) == 0 {
			t.Fatalf("%s: %d packages, %v", goos, len(loaded), err)
		}
		for pkg := range packages.Postorder(loaded) {
			for _, err := range pkg.Errors {
				t.Errorf("%s: %v", goos, err)
			}
		}
	}
}
