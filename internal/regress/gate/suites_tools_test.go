//go:build tools && linux

package gate

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/testenv"
	"example.com/solvebench/internal/regress/compare"
)

// Each of these benchmarks is written in a way that can hide a slowdown.
const awkwardSuite = `
-- m.go --
package m

const rounds = 200

var Sink uint64

//go:noinline
func Work() {
	x := Sink | 1
	for range rounds {
		x = x*6364136223846793005 + 1
	}
	Sink = x
}
-- m_test.go --
package m

import (
	"expvar"
	"fmt"
	"os"
	"sync"
	"syscall"
	"testing"
	"time"
)

func loop(b *testing.B) { for b.Loop() { Work() } }

func BenchmarkParentSetup(b *testing.B) {
	time.Sleep(100 * time.Millisecond)
	for name := range map[string]bool{"in": true, "any": true} { b.Run(name, loop) }
}

func BenchmarkSharedN(b *testing.B) {
	const workers = 2000
	var all sync.WaitGroup
	for range workers {
		all.Add(1)
		go func() { defer all.Done(); for range b.N / workers { Work() } }()
	}
	all.Wait()
	b.ReportMetric(0, "B/op") // the workers' stacks vary, and would keep it sampling
}

func BenchmarkStoppedTimer(b *testing.B) {
	for range b.N {
		b.StopTimer()
		time.Sleep(time.Millisecond)
		b.StartTimer()
		for range 10 { Work() }
	}
}

func BenchmarkIgnoresN(b *testing.B) { for range 1000 { Work() } }

func BenchmarkSetupOnce(b *testing.B) { expvar.NewInt("calls"); loop(b) }

func BenchmarkSiblings(b *testing.B) {
	times := 0
	b.Run("first", func(b *testing.B) { times = 1; for b.Loop() {} })
	b.Run("second", func(b *testing.B) { for b.Loop() { for range times { Work() } } })
}

func BenchmarkPrints(b *testing.B) { fmt.Print("  loading... #"); loop(b) }

func BenchmarkExclusive(b *testing.B) {
	lock, _ := os.Create(os.Getenv("LOCK"))
	defer lock.Close()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil { b.Fatal(err) }
	b.Run("locked", loop)
}

func BenchmarkTwin(b *testing.B) { for b.Loop() {} }
-- twin_test.go --
package m_test

import ("testing"; "example.com/m")

func BenchmarkTwin(b *testing.B) { for b.Loop() { m.Work() } }
`

func TestToolsAwkwardBenchmarksGetAVerdict(t *testing.T) {
	t.Setenv("LOCK", filepath.Join(t.TempDir(), "lock"))
	repo := testenv.NewRepository(t, awkwardSuite)
	repo.Replace("m.go", "rounds = 200", "rounds = 6000") // so much that no load on the machine can hide it
	result, err := Run(t.Context(), Options{Dir: repo.Root, Base: "HEAD", Threshold: 100, NoCounts: true, NoWhy: true, Budget: 5 * time.Minute, Precision: 1000})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, row := range result.Report.Rows {
		if row.Unit == benchfile.Time {
			if row.Verdict == compare.Regressed {
				got = append(got, strings.TrimPrefix(row.Benchmark, "Benchmark"))
			}
		}
	}
	slices.Sort(got)
	const want = "Exclusive/locked IgnoresN ParentSetup/any ParentSetup/in Prints SetupOnce SharedN Siblings/second StoppedTimer Twin#01"
	if strings.Join(got, " ") != want || len(result.Report.NotJudged) > 0 {
		t.Errorf("got\n%s", result.Report.FullText())
	}
	if _, err := benchfile.Parse(HeadFile, result.Head); err != nil || result.Report.Verdict() != compare.Regressed {
		t.Errorf("got %v for\n%s", err, result.Head)
	}
}

func TestToolsBothSidesRunTheSameTests(t *testing.T) {
	t.Parallel()
	const module = `
-- m.go --
package m
var Kept []byte
func Work() { Kept = make([]byte, 64) }
-- m_test.go --
package m
import "testing"
func BenchmarkWork(b *testing.B) { for b.Loop() { Work() } }
`
	const onlyIdle = "-- m_test.go --\npackage m\nimport \"testing\"\nfunc BenchmarkIdle(b *testing.B) { for b.Loop() {} }\n"
	const slower = "-- m.go --\npackage m\nvar Kept, More []byte\nfunc Work() { Kept, More = make([]byte, 64), make([]byte, 64) }\n"
	twice := strings.NewReplacer("{ Work() }", "{ Work(); Work() }")
	for name, c := range map[string]struct {
		edit   string
		status compare.Status
		says   string
	}{
		"the head's": {twice.Replace(module), compare.Passed, "both sides ran the head's: m_test.go"},
		"the base's": {
			strings.NewReplacer("64) }", "64); Extra() }\nfunc Extra() { Kept = make([]byte, 64) }", "{ Work() }", "{ Extra() }").Replace(module),
			compare.Failed, "both sides ran the base's: m_test.go",
		},
		"each its own": {strings.ReplaceAll(module, "Work()", "Renamed()"), compare.NoVerdict, "each ran its own: m_test.go"},
		"one that moved with its code": {
			"-- m_test.go --\npackage m\n" + strings.ReplaceAll(module, "-- m", "-- moved/m"), compare.NoVerdict, "it moved from example.com/m,",
		},
		"one that is deleted with a slowdown": {
			slower + onlyIdle, compare.Failed, "regressed: BenchmarkWork allocs/op +100",
		},
		"one that is deleted and would hang": {
			"-- m.go --\npackage m\nimport \"time\"\nfunc Work() { time.Sleep(time.Hour) }\n" + onlyIdle, compare.NoVerdict, "it was removed, and hangs",
		},
		"one that is deleted with its code": {
			"-- m.go --\npackage m\n" + onlyIdle, compare.Passed, "That leaves out 1 removed benchmark.",
		},
		"one that skips": {
			strings.NewReplacer("Kept []byte", "Kept = []byte{1}", "{ for", "{ if len(Kept) == 1 { b.Skip() }; for").Replace(module),
			compare.NoVerdict, "skips itself in the working tree only",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := testenv.NewRepository(t, module)
			repo.Write(c.edit)
			options := Options{Dir: repo.Root, Base: "HEAD", Threshold: 5, Timeout: 10 * time.Second, AllocsOnly: true, NoCounts: true, NoWhy: true}
			result, err := Run(t.Context(), options)
			if err != nil {
				t.Fatal(err)
			}
			if status, _ := result.Report.Outcome(false); status != c.status || !strings.Contains(result.Report.Text(), c.says) {
				t.Errorf("got status %d for\n%s", status, result.Report.Text())
			}
		})
	}
}

func TestToolsAFileThatCIncludesReachesTheBinary(t *testing.T) {
	t.Parallel()
	testenv.Program(t, "gcc", "clang")
	repo := testenv.NewRepository(t, `
-- table.def --
#define COPIES 1
-- m.go --
package m
// #include "table.def"
import "C"
var Kept []byte
func Work() { for range C.COPIES { Kept = make([]byte, 64) } }
-- m_test.go --
package m
import "testing"
func BenchmarkWork(b *testing.B) { for b.Loop() { Work() } }
`)
	// The first run leaves the old code in the build cache.
	options := Options{Dir: repo.Root, Base: "HEAD", Threshold: 5, AllocsOnly: true, NoCounts: true, NoWhy: true, TimeAll: true}
	for _, want := range []compare.Verdict{compare.Unchanged, compare.Regressed} {
		if result, err := Run(t.Context(), options); err != nil || result.Report.Verdict() != want {
			t.Fatalf("got %+v, %v; want %s", result, err, want)
		}
		os.WriteFile(filepath.Join(repo.Root, "table.def"), []byte("#define COPIES 2\n"), 0o666)
	}
}

func TestToolsADroppedSubBenchmarkIsStillJudged(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepository(t, `
-- m.go --
package m
const limit = 100
var Kept []byte
func Work(n int) { if n > limit { Kept = make([]byte, n) } }
-- m_test.go --
package m
import ("fmt"; "testing")
func BenchmarkWork(b *testing.B) {
	for _, n := range []int{1, 64} { b.Run(fmt.Sprint(n), func(b *testing.B) { for b.Loop() { Work(n) } }) }
}
`)
	repo.Replace("m_test.go", "1, 64", "1")
	for _, c := range []struct{ limit, headline string }{{"99", "No regression. There is no loss."}, {"10", "1 benchmark got worse."}} {
		repo.Git("checkout", "m.go")
		repo.Replace("m.go", "100", c.limit)
		result, err := Run(t.Context(), Options{Dir: repo.Root, Base: "HEAD", Threshold: 5, AllocsOnly: true, NoCounts: true, NoWhy: true})
		if err != nil {
			t.Fatal(err)
		}
		if text := result.Report.Text(); result.Report.Headline() != c.headline || !strings.Contains(text, "removed: BenchmarkWork/64") {
			t.Errorf("with a limit of %s, got\n%s", c.limit, text)
		}
	}
}
