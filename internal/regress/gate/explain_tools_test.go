//go:build tools && linux

package gate

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/repotest"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate/why"
)

func TestToolsExplain(t *testing.T) {
	t.Parallel()
	repo := repotest.New(t, `
-- m.go --
package m
import ("bytes"; "crypto/sha256"; "time")
var Sink []byte
var _, _ = bytes.Clone, time.Sleep
func Copy(b []byte) {
	Sink = b
}
func Hash(b []byte) {
	sha256.Sum256(b[:1])
}
func Wait() {
	sha256.Sum256(nil)
}
-- m_test.go --
package m
import "testing"
func BenchmarkCopy(b *testing.B) { for range 1000 { Sink = make([]byte, 99) }; for b.Loop() { Copy(Sink[:6]) } }
func BenchmarkHash(b *testing.B) { in := make([]byte, 1<<16); for b.Loop() { Hash(in) } }
func BenchmarkWait(b *testing.B) { for b.Loop() { Wait() } }
`)
	repo.Replace("m.go", "Sink = b", "Sink = bytes.Clone(b)")
	repo.Replace("m.go", "(b[:1])", "(b[:1])\n\tsha256.Sum256(b)")
	repo.Replace("m.go", "(nil)", "(nil); time.Sleep(20 * time.Millisecond)")
	w, binaries := buildBoth(t, repo)
	explain := func(benchmark, unit string, old, current float64) (*compare.Explanation, map[string][]byte) {
		t.Helper()
		row := compare.Row{ID: compare.ID{Benchmark: benchmark}, Unit: unit, Old: old, New: current}
		e, files, err := w.explain(t.Context(), row, binaries, gotest.Settings{}, time.Second)
		if err != nil || len(e.Functions) == 0 {
			t.Fatalf("%s: got %+v, %v", benchmark, e, err)
		}
		return e, files
	}

	e, files := explain("BenchmarkCopy", benchfile.Allocs, 0, 1)
	if got := fmt.Sprintf("%.1f %.1f %s:%d %s", e.Old, e.New, e.Lines[0].File, e.Lines[0].Line, e.Lines[0].In); got != "0.0 1.0 m.go:6 bytes.Clone" {
		t.Errorf("got %s", got)
	}
	dir := t.TempDir()
	for name, data := range files {
		os.WriteFile(filepath.Join(dir, name), data, 0o666)
	}
	pprof := exec.Command("go", "tool", "pprof", "-list=Copy", "-diff_base", why.BaseProfile, why.HeadProfile)
	pprof.Dir = dir
	if out, err := pprof.CombinedOutput(); err != nil || !strings.Contains(string(out), filepath.Join(repo.Root, "m.go")) {
		t.Errorf("pprof does not find the source: %v\n%s", err, out)
	}

	e, _ = explain("BenchmarkHash", benchfile.Time, 0, 0)
	if f := e.Functions[0]; f.Name != "example.com/m.Hash" || !f.Edited || e.Lines[0].Line != 10 || e.Lines[0].In != "sha256.Sum256" {
		t.Errorf("got %+v", e)
	}
	if e, _ = explain("BenchmarkWait", benchfile.Time, 0, 0); !strings.HasPrefix(e.Functions[0].Name, "(waiting") {
		t.Errorf("got %+v", e)
	}
}
