//go:build tools && linux

package gate

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/testenv"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
)

func TestToolsExplain(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepository(t, `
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
	r := mustOpen(t, Options{Dir: repo.Root, Base: "HEAD"})
	if err := inOrder(t.Context(), r.build, r.discover); err != nil {
		t.Fatal(err)
	}
	operation := map[string]time.Duration{"BenchmarkCopy": time.Microsecond, "BenchmarkHash": 100 * time.Microsecond, "BenchmarkWait": 20 * time.Millisecond}
	explain := func(name, unit string, old, current float64) *compare.Explanation {
		t.Helper()
		g := &regression{benchmark: r.benchmarks[0].group.members[name], row: compare.Row{Unit: unit, Old: old, New: current}}
		g.short = gotest.Calibration{Iterations: 1, Last: gotest.Measurement{Iterations: 1, Timed: operation[name]}}
		if err := r.explain(t.Context(), g, 1, time.Second); err != nil || len(g.why.Functions) == 0 {
			t.Fatalf("%s: got %+v, %v", name, g.why, err)
		}
		return g.why
	}

	e := explain("BenchmarkCopy", benchfile.Allocs, 0, 1)
	if got := fmt.Sprintf("%.1f %.1f %s:%d %s", e.Old, e.New, e.Lines[0].File, e.Lines[0].Line, e.Lines[0].In); got != "0.0 1.0 m.go:6 bytes.Clone" {
		t.Errorf("got %s", got)
	}
	dir := t.TempDir()
	if err := saveAll(t.Context(), dir, r.profiles); err != nil {
		t.Fatal(err)
	}
	pprof := exec.Command("go", "tool", "pprof", "-list=Copy", "-diff_base", baseProfile, headProfile)
	pprof.Dir = filepath.Join(dir, e.Folder)
	if out, err := pprof.CombinedOutput(); err != nil || !strings.Contains(string(out), filepath.Join(repo.Root, "m.go")) {
		t.Errorf("pprof does not find the source: %v\n%s", err, out)
	}

	e = explain("BenchmarkHash", benchfile.Time, 0, 0)
	if f := e.Functions[0]; f.Name != "example.com/m.Hash" || !f.Edited || e.Lines[0].Line != 10 || e.Lines[0].In != "sha256.Sum256" {
		t.Errorf("got %+v", e)
	}
	if e = explain("BenchmarkWait", benchfile.Time, 0, 0); !strings.HasPrefix(e.Functions[0].Name, "(waiting") {
		t.Errorf("got %+v", e)
	}
}

func TestToolsTheCauseOfAnEscapeIsTheEdit(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepository(t, `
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

func TestToolsAnEditedConstantIsNamedBesideARename(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepository(t, `
-- m.go --
package m
const copies = 4
var Sink []byte
func Fill() {
	for range copies {
		row := make([]byte, 64)
		Sink = row
	}
}
-- m_test.go --
package m
import "testing"
func BenchmarkFill(b *testing.B) { for range b.N { Fill() } }
`)
	repo.Replace("m.go", "copies = 4", "copies = 5")
	repo.Replace("m.go", "row := make([]byte, 64)\n\t\tSink = row", "buffer := make([]byte, 64)\n\t\tSink = buffer")
	result, err := Run(t.Context(), Options{Dir: repo.Root, Base: "HEAD", Threshold: 5, AllocsOnly: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"the edit of example.com/m.Fill (m.go:4), or the change of m.copies\n", "m.go:6: +1 allocs"} {
		if text := result.Report.Text(); !strings.Contains(text, want) {
			t.Errorf("want %q in\n%s", want, text)
		}
	}
}
