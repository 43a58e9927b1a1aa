//go:build tools && amd64 && !purego

package simd

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestToolsGeneratedCodeIsFresh(t *testing.T) {
	const generator = "../../../scripts/asmgen"
	// Copying the generator also tells the test cache that the result depends on its files.
	dir, fresh := t.TempDir(), t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(generator)); err != nil {
		t.Fatal(err)
	}
	const amd64, arm64 = "kernels_amd64.s", "kernels_arm64.s"
	generate := exec.Command("go", "run", "-trimpath", ".", "-out", filepath.Join(fresh, amd64), "-neon", filepath.Join(fresh, arm64))
	generate.Dir = dir
	if output, err := generate.CombinedOutput(); err != nil {
		t.Fatalf("running %s: %v\n%s", generator, err, output)
	}
	for _, name := range []string{amd64, arm64} {
		if !bytes.Equal(withoutHeading(t, filepath.Join(fresh, name)), withoutHeading(t, name)) {
			t.Errorf("%s is stale: run `go generate ./impl/internal/simd`", name)
		}
	}
}

// withoutHeading leaves out the first line, which quotes the generator's command line.
func withoutHeading(t *testing.T, path string) []byte {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := bytes.Cut(text, []byte("\n"))
	return rest
}
