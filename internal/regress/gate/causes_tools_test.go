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
	c := mustOpen(t, Options{Dir: repo.Root, Base: "HEAD"})
	binaries, err := c.binaries(t.Context(), c.suites[0], 0)
	if err != nil {
		t.Fatal(err)
	}
	side := func(i int) why.Side {
		return why.Side{Binary: binaries[i], Source: c.edits.sources[i], Name: c.sides[i].Name}
	}
	operation := map[string]time.Duration{"BenchmarkCopy": time.Microsecond, "BenchmarkHash": 100 * time.Microsecond, "BenchmarkWait": 20 * time.Millisecond}
	explain := func(benchmark, unit string, old, current float64) (*compare.Explanation, map[string][]byte) {
		t.Helper()
		row := compare.Row{ID: compare.ID{Benchmark: benchmark}, Unit: unit, Old: old, New: current}
		e, files, err := why.Explain(t.Context(), why.Request{
			Row: row, Name: benchmark, Base: side(baseSide), Head: side(headSide), Root: repo.Root, Budget: time.Second,
			Iterations: func(length time.Duration) int { return int(length / operation[benchmark]) },
		})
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

func TestToolsTheCauseOfAnEscapeIsTheEdit(t *testing.T) {
	t.Parallel()
	repo := repotest.New(t, `
-- m.go --
package m
type Entry struct{ A, B, C int }
var Sink int
var last *Entry
//go:noinline
func Log(e *Entry) { Sink += e.A }
func Other() { Sink = 1 }
-- m_test.go --
package m
import "testing"
func BenchmarkOne(b *testing.B) { for i := range b.N { Log(&Entry{A: i}) } }
func BenchmarkTwo(b *testing.B) { for i := range b.N { Other(); Log(&Entry{B: i}) } }
`)
	repo.Replace("m.go", "e.A }", "e.A; if e.C > 0 { last = e } }")
	repo.Replace("m.go", "Sink = 1", "Sink = 2")
	result, err := Run(t.Context(), Options{Dir: repo.Root, Base: "HEAD", Threshold: 5, AllocsOnly: true})
	if err != nil {
		t.Fatal(err)
	}
	text := result.Report.Text()
	if !strings.Contains(text, "cause of 2 regressed benchmarks: the edit of example.com/m.Log (m.go:6)") || strings.Contains(text, "source unchanged") {
		t.Errorf("got\n%s", text)
	}
}
