//go:build tools && linux

package gate

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/gotest/repotest"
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

func BenchmarkIgnoresN(b *testing.B) { Work() }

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
	repo := repotest.New(t, awkwardSuite)
	repo.Replace("m.go", "rounds = 200", "rounds = 6000") // so much that no load on the machine can hide it
	result, err := Run(t.Context(), Options{Dir: repo.Root, Base: "HEAD", Threshold: 5, NoCounts: true, NoWhy: true})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, row := range result.Report.Rows {
		if row.Unit == benchfile.Time {
			got = append(got, fmt.Sprint(strings.TrimPrefix(row.Benchmark, "Benchmark"), " ", row.Verdict))
		}
	}
	slices.Sort(got)
	const want = "Exclusive/locked regressed, ParentSetup/any regressed, ParentSetup/in regressed, Prints regressed, " +
		"SharedN regressed, StoppedTimer regressed, Twin unchanged, Twin#01 regressed"
	notJudged := result.Report.NotJudged
	if strings.Join(got, ", ") != want || len(notJudged) != 1 || notJudged[0].Benchmark != "BenchmarkIgnoresN" {
		t.Errorf("got\n%s", result.Report.FullText())
	}
	if _, err := benchfile.Parse(HeadFile, result.Head); err != nil || result.Report.Verdict() != compare.Regressed {
		t.Errorf("got %v for\n%s", err, result.Head)
	}
}
