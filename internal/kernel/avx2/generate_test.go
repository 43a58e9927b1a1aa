//go:build tools && amd64 && !purego

package avx2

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
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(generator)); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(dir, "fresh.txt")
	if output, err := exec.Command("go", "run", "-C", dir, ".", "-out", path).CombinedOutput(); err != nil {
		t.Fatalf("running %s: %v\n%s", generator, err, output)
	}
	if !bytes.Equal(withoutHeading(t, path), withoutHeading(t, "kernels_amd64.s")) {
		t.Error("kernels_amd64.s is stale: run `go generate ./internal/kernel/avx2`")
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
