//go:build tools && linux

package gate

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/solvebench/internal/base/testenv"
	"example.com/solvebench/internal/gotest/repotest"
)

// In this module, the benchmarks under Changed each get slower in a way of their own, and those
// under Same do not. They share one table of function values, so only a run can tell them apart.
const everyWay = `
-- go.mod --
module example.com/m
go 1.24
require example.com/lib v0.0.0
replace example.com/lib => ./lib
-- lib/go.mod --
module example.com/lib
-- lib/lib.go --
package lib
func Work() int { return 1 /*slower*/ }
-- settings.go --
package m
import _ "embed"
const rounds = 1 /*slower*/
var initial = 1 /*slower*/
var nested = &struct{ inner []int }{[]int{1 /*slower*/}}
type record struct { padding [1 /*slower*/]byte; value int }
type tagged struct { A int "1 /*slower*/" }
//go:embed embedded.txt
var embedded string
-- embedded.txt --
1 /*slower*/
-- testdata/read.txt --
1 /*slower*/
-- testdata/late.txt --
1 /*slower*/
-- testdata/kept.txt --
-- testdata/listed/a.txt --
-- m.go --
package m
import ("os"; "reflect"; "strconv"; "sync"; "example.com/lib")
//TOP
var Sink int
var Any any
var records [4]record
type worker interface{ work() }
type slow struct{}
func (slow) work() { Sink += 1 /*slower*/ }
type steady struct{}
func (steady) work() { Sink++ }
var workers = []worker{slow{}, steady{}}
func inlined() int { return 1 /*slower*/ }
func generic[T any]() { Any = make([]T, 1 /*slower*/) }
//go:noinline
func never() { Sink -= 1 /*slower*/ }
var rare, calls = func() { Sink ^= 1 /*slower*/ }, 0
var table = sync.OnceValue(func() int { return 1 /*slower*/ })
var text = sync.OnceValue(func() []byte { return read("read.txt") })
func read(name string) []byte { data, _ := os.ReadFile("testdata/" + name); return data }
func assembly() int
func Unused() int { return 1 /*slower*/ }
func Renamed() { before := Sink; Sink = before * 3 }
var Ways = []struct{ Name string; Run func() }{
	{"Changed/constant", func() { Sink += rounds }},
	{"Same/arithmetic", func() { Sink *= 3 }},
	{"Changed/initial-value", func() { Sink += initial }},
	{"Changed/value-behind-pointers", func() { Sink += nested.inner[0] }},
	{"Changed/layout", func() { records[Sink&3].value++ }},
	{"Changed/reflected-tag", func() { Sink += len(reflect.TypeFor[tagged]().Field(0).Tag) }},
	{"Changed/inlined", func() { Sink += inlined() }},
	{"Changed/generic", func() { generic[string]() }},
	{"Changed/interface", func() { workers[0].work() }},
	{"Same/interface", func() { workers[1].work() }},
	{"Changed/path-not-taken", func() { if calls < 0 { never() } }},
	{"Changed/rare-indirect-call", func() { if calls++; calls%50 == 0 { rare() } }},
	{"Changed/goroutine", func() { done := make(chan int); go func() { done <- 1 /*slower*/ }(); <-done }},
	{"Changed/lazy-table", func() { Sink += table() }},
	{"Changed/lazy-table-again", func() { Sink -= table() }},
	{"Changed/assembly", func() { Sink += assembly() }},
	{"Changed/embedded", func() { Sink += len(embedded) }},
	{"Changed/dependency", func() { Sink += lib.Work() }},
	{"Changed/data", func() { Sink += len(text()) }},
	{"Changed/data-again", func() { Sink -= len(text()) }},
	{"Changed/data-read-late", func() { if calls++; calls%5 == 0 { read("late.txt") } }},
	{"Changed/listing", func() { Any, _ = os.ReadDir("testdata/listed") }},
	{"Same/other-data", func() { read("kept.txt") }},
	{"Same/renamed-variable", Renamed},
	{"Same/temporaries", func() { Any = []string{"a", strconv.Itoa(Sink)}; _, _ = Any.(worker) }},
}
-- m_amd64.s --
TEXT ·assembly(SB), 0, $0-8
	MOVQ $(1 /*slower*/), ret+0(FP)
	RET
-- m_arm64.s --
TEXT ·assembly(SB), 0, $0-8
	MOVD $(1 /*slower*/), R0
	MOVD R0, ret+0(FP)
	RET
-- m_test.go --
package m
import ("os"; "os/exec"; "testing")
func BenchmarkWays(b *testing.B) {
	for _, way := range Ways {
		b.Run(way.Name, func(b *testing.B) { for range b.N { way.Run() } })
	}
}
func BenchmarkSame(b *testing.B) { for b.Loop() { Sink++ } }
func BenchmarkChangedParent(b *testing.B) {
	n := inlined()
	b.Run("child", func(b *testing.B) { for range b.N { Sink += n } })
}
func BenchmarkChangedChildProcess(b *testing.B) { for b.Loop() { exec.Command(os.Args[0], "-test.run=TestChild").Run() } }
func TestChild(*testing.T) { never() }
func size() int { return 1 /*slower*/ }
func BenchmarkChangedSource(b *testing.B) { for b.Loop() { Sink += size() } }
`

func TestToolsEachWayOfGettingSlowerIsTimed(t *testing.T) {
	t.Parallel()
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		t.Skip("no traps on this processor")
	}
	repo := repotest.New(t, everyWay+"-- testdata/listed/gone.txt --\n")
	repo.Write(strings.NewReplacer("1 /*slower*/", "22", "before", "previous",
		"//TOP", "// Two lines of comment,\n// and new temporaries.\nfunc New() { Any = []string{\"x\", \"y\"}; _, _ = Any.(error) }").Replace(everyWay))
	os.Remove(filepath.Join(repo.Root, "testdata/listed/gone.txt"))
	c := classify(t, repo)
	if len(c.findings) != 29 || c.difference.Identical() {
		t.Errorf("got %d findings; doubt %q", len(c.findings), c.difference.Doubt)
	}
	for name, finding := range c.findings {
		if finding.Same != strings.Contains(name, "Same") {
			t.Errorf("%s: %+v; doubt %q", name, finding, c.difference.Doubt)
		}
	}
	for name, want := range map[string]string{
		"BenchmarkWays/Changed/constant":   "{false [] [] true}",
		"BenchmarkWays/Changed/data-again": "{false [] [testdata/read.txt] false}",
		"BenchmarkWays/Changed/listing":    "{false [] [testdata/listed/gone.txt] false}",
		"BenchmarkChangedSource":           "{false [size (m_test.go:15)] [] true}",
	} {
		if got := fmt.Sprint(c.findings[name]); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	c.changed = slices.DeleteFunc(c.changed, func(name string) bool { return strings.HasSuffix(name, "Process") })
	want := "[{example.com/m.New m.go 5} {example.com/m.Unused m.go 24} {example.com/m.never m.go 18}]"
	if got := fmt.Sprint(c.notBenchmarked(t.Context(), c.builder(), []suite{c.suite}, 5*time.Minute)); got != want {
		t.Errorf("not benchmarked: got %s, want %s", got, want)
	}
}

const plainModule = `
-- m.go --
package m
var Sink int
func Work() { Sink++ }
-- m_test.go --
package m
import "testing"
func BenchmarkWork(b *testing.B) { for b.Loop() { Work() } }
`

func TestToolsChangesThatReachEveryBenchmark(t *testing.T) {
	t.Parallel()
	const cgo = "-- c.go --\npackage m\n// static int f(void) { return 1; }\nimport \"C\"\nfunc F() int { return int(C.f()) }\n"
	const reader = "-- r_test.go --\npackage m\nimport \"os\"\nvar data, _ = os.ReadFile(\"testdata/in\")\n"
	const embedder = "-- e_test.go --\npackage m\nimport (_ \"embed\"; \"testing\")\n//go:embed in.txt\nvar in string\nfunc BenchmarkEmbeds(*testing.B) { Sink = len(in) }\n"
	const shown = "-- .solvebench.toml --\nlistings = ['^m\\.go$']\n-- shown.go --\npackage m\nimport \"embed\"\n" +
		"//go:embed m.go\nvar all embed.FS\n//go:embed m.go\nvar text string\n//go:embed m.go\nvar raw []byte\n" +
		"func init() { all.Open(text + string(raw)) }\n"
	for name, c := range map[string]struct{ before, edit, want string }{
		"comments":             {cgo + reader, strings.ReplaceAll(plainModule+cgo, "package m", "// A comment.\npackage m") + "-- README.md --\n-- notes.txt --\n", "{true [] [] false}"},
		"comment in a listing": {shown, strings.Replace(plainModule, "var", "// "+strings.Repeat("long ", 300)+"\nvar", 1), "{true [] [] false}"},
		"code in a listing":    {shown, strings.Replace(plainModule, "++", "--", 1), "{false [] [] true}"},
		"new init":             {"", "-- i.go --\npackage m\nfunc init() { Sink = 5 }\n", "{false [] [] true}"},
		"edited init":          {"-- i.go --\npackage m\nfunc init() { Sink = 4 }\n", "-- i.go --\npackage m\nfunc init() { Sink = 5 }\n", "{false [] [] true}"},
		"new TestMain":         {"", "-- main_test.go --\npackage m\nimport \"testing\"\nfunc TestMain(m *testing.M) { m.Run() }\n", "{false [] [] true}"},
		"godebug in go.mod":    {"", "-- go.mod --\nmodule example.com/m\ngo 1.24\ngodebug asynctimerchan=1\n", "{false [] [] true}"},
		"C code":               {cgo, strings.Replace(cgo, "return 1", "return 2", 1), "{false [] [] true}"},
		"data read by init":    {reader + "-- testdata/in --\n1\n", "-- testdata/in --\n2\n", "{false [] [testdata/in] false}"},
		"new optional data":    {reader, "-- testdata/in --\n2\n", "{false [] [testdata] false}"},
		"embedded by tests":    {embedder + "-- in.txt --\n1\n", "-- in.txt --\n22\n", "{false [] [in.txt] false}"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if strings.HasPrefix(c.before, cgo) {
				testenv.Program(t, "gcc", "clang")
			}
			repo := repotest.New(t, plainModule+c.before)
			repo.Write(c.edit)
			found := classify(t, repo)
			finding, embeds := found.findings["BenchmarkEmbeds"]
			if !embeds {
				finding = found.findings["BenchmarkWork"]
			}
			if got := fmt.Sprint(finding); got != c.want || finding.Same && !found.difference.Identical() {
				t.Errorf("got %s, want %s; doubt %q", got, c.want, found.difference.Doubt)
			}
		})
	}
}
