//go:build long && linux

package gate

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/repotest"
	"example.com/solvebench/internal/gotest/source"
	"example.com/solvebench/internal/gotest/work"
	"example.com/solvebench/internal/regress/compare"
)

var (
	plants       = flag.Int("plants", 6, "slowdowns to plant in each public module")
	profilesOnly = flag.Bool("profiles-only", false, "do not check which benchmarks count as the same code")
)

// patience keeps a busy machine from cutting the profiles short.
const patience = 10 * time.Minute

// plantedModules are downloaded when the test runs.
var plantedModules = map[string]string{
	"gjson":      "github.com/tidwall/gjson@v1.21.3",
	"decimal":    "github.com/shopspring/decimal@v1.6.0",
	"uuid":       "github.com/google/uuid@v1.6.0",
	"toml":       "github.com/BurntSushi/toml@v1.6.0",
	"semver":     "github.com/Masterminds/semver/v3@v3.5.0",
	"btree":      "github.com/google/btree@v1.1.3",
	"runewidth":  "github.com/mattn/go-runewidth@v0.0.33",
	"httprouter": "github.com/julienschmidt/httprouter@v1.3.0",
}

// slowdowns are statements that take about so many nanoseconds.
var slowdowns = []struct{ kind, statement string }{
	{"loop", "for planted := 0; planted < %d; planted++ { plantedSink = plantedSink*31 + 1 }"},
	{"library", "plantedSink += uint64(plantedAdler.Checksum(plantedData[:3*%d&(1<<22-1)]))"},
	{"allocation", "plantedBytes = make([]byte, 33+4*%d&(1<<22-1))"},
}

const plantedVariables = "\nvar (plantedSink uint64; plantedData [1 << 22]byte; plantedBytes []byte)\nvar _ = plantedAdler.Size\n"

// TestLongPlantedSlowdowns plants slowdowns in functions of public modules, chosen at random. No
// benchmark that runs the function may count as the same code, and the profiles should name it.
func TestLongPlantedSlowdowns(t *testing.T) {
	var slower, named, lined int
	for _, name := range slices.Sorted(maps.Keys(plantedModules)) {
		t.Run(name, func(t *testing.T) {
			repo := download(t, plantedModules[name])
			if !*profilesOnly {
				checkCommentsChangeNothing(t, repo)
			}
			calls := survey(t, repo)
			random := rand.New(rand.NewPCG(1, uint64(len(calls))))
			for i := range *plants {
				t.Run(fmt.Sprint(i), func(t *testing.T) {
					defer repo.Git("checkout", ".")
					p := plant(t, repo, calls, random, i)
					e := p.explain(t, p.build(t, repo, calls))
					if e == nil {
						return
					}
					slower++
					if slices.ContainsFunc(e.Functions[:min(3, len(e.Functions))], func(f compare.Function) bool { return f.Name == p.function.Name && f.Edited }) {
						named++
					}
					if slices.ContainsFunc(e.Lines[:min(3, len(e.Lines))], func(l compare.Line) bool { return strings.Contains(l.Text, "planted") }) {
						lined++
					}
				})
			}
		})
	}
	t.Logf("of %d slowdowns, the function was among the first three in %d, and the line in %d", slower, named, lined)
	if 10*named < 9*slower {
		t.Error("the function was named less than 9 times in 10")
	}
}

func download(t *testing.T, module string) repotest.Repository {
	cmd := exec.Command("go", "mod", "download", "-json", module)
	cmd.Dir = t.TempDir()
	out, err := cmd.Output()
	var downloaded struct{ Dir string }
	if err != nil || json.Unmarshal(out, &downloaded) != nil {
		t.Fatalf("%s: %v\n%s", module, err, out)
	}
	repo := repotest.New(t, "")
	repo.Git("rm", "go.mod")
	if err := os.CopyFS(repo.Root, os.DirFS(downloaded.Dir)); err != nil {
		t.Fatal(err)
	}
	repo.Commit()
	return repo
}

// benchmarkCalls is what one benchmark runs, by coverage.
type benchmarkCalls struct {
	name      string
	operation time.Duration
	ran       map[string]work.Blocks
	each      map[*source.Function]float64 // calls in one operation
}

func checkCommentsChangeNothing(t *testing.T, repo repotest.Repository) {
	for _, file := range strings.Fields(repo.Git("ls-files", ":(glob)*.go")) {
		text, _ := os.ReadFile(filepath.Join(repo.Root, file))
		os.WriteFile(filepath.Join(repo.Root, file), append([]byte("// A comment.\n\n"), text...), 0o666)
	}
	c := classify(t, repo)
	if t.Logf("a comment in every file: %d of %d benchmarks are the same", len(c.findings)-len(c.changed), len(c.findings)); len(c.changed) > 0 {
		t.Errorf("%s: %+v; doubt %q", c.changed[0], c.findings[c.changed[0]], c.difference.Doubt)
	}
	repo.Git("checkout", ".")
	c.close()
}

func survey(t *testing.T, repo repotest.Repository) (all []benchmarkCalls) {
	c := unclassified(t, repo)
	defer c.close()
	counting, err := c.trees[base].Build(t.Context(), c.packages[base][c.pkg], gotest.Variant{Cover: []string{c.pkg}}, filepath.Join(c.temp, "counting"))
	if err != nil {
		t.Fatal(err)
	}
	timing := gotest.Session{Binary: c.binaries[base], Settings: gotest.Settings{Timeout: patience}}
	defer timing.Close()
	names, _ := c.binaries[base].List(t.Context(), timing.Settings)
	for _, name := range names {
		m, err := timing.Run(t.Context(), name, 1)
		if n := int(2 * time.Millisecond / max(m.Elapsed, 1)); n > 1 && err == nil {
			m, err = timing.Run(t.Context(), name, n)
		}
		var counts [2]work.Counts
		for i := 0; i < 2 && err == nil; i++ {
			profile := filepath.Join(c.temp, "counts")
			if _, err = counting.Once(t.Context(), name, (i+1)*m.Iterations, gotest.Settings{Flags: []string{"-test.coverprofile=" + profile}, Timeout: patience}); err == nil {
				counts[i], err = (&work.Source{Index: c.sources[base]}).ReadCounts(profile, 0)
			}
		}
		if err != nil {
			t.Fatal(err)
		}
		b := benchmarkCalls{name, m.Timed / time.Duration(m.Iterations), counts[1].Functions, map[*source.Function]float64{}}
		for _, f := range c.sources[base].Functions(c.pkg) {
			if short, long := counts[0].Functions[f.Name].Runs, counts[1].Functions[f.Name]; len(short) > 0 && long.Digest == f.Digest && long.Runs[0] > short[0] {
				b.each[f] = float64(long.Runs[0]-short[0]) / float64(m.Iterations)
			}
		}
		all = append(all, b)
	}
	return all
}

type planted struct {
	benchmark, kind string
	function        *source.Function
}

// plant aims at a slowdown of 20%, 40% or 80% in one benchmark.
func plant(t *testing.T, repo repotest.Repository, calls []benchmarkCalls, random *rand.Rand, number int) planted {
	slowdown, size := slowdowns[number%len(slowdowns)], 0.2*float64(int(1)<<random.IntN(3))
	for range 1000 {
		b := calls[random.IntN(len(calls))]
		functions := slices.SortedFunc(maps.Keys(b.each), func(a, b *source.Function) int { return strings.Compare(a.Name, b.Name) })
		if len(functions) == 0 {
			continue
		}
		f := functions[random.IntN(len(functions))]
		path := filepath.Join(repo.Root, filepath.Base(f.File))
		text, _ := os.ReadFile(path)
		lines := strings.Split(string(text), "\n")
		nanoseconds := int(size * float64(b.operation) / b.each[f])
		if nanoseconds < 4 || !strings.HasPrefix(lines[f.Line-1], "func ") || !strings.HasSuffix(lines[f.Line-1], "{") {
			continue
		}
		lines[f.Line-1] += "\n" + fmt.Sprintf(slowdown.statement, nanoseconds)
		lines[slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "package ") })] += "\nimport plantedAdler \"hash/adler32\""
		if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")+plantedVariables), 0o666); err != nil {
			t.Fatal(err)
		}
		return planted{b.name, slowdown.kind, f}
	}
	t.Skip("no function is slow enough")
	return planted{}
}

// leastSlowdown is the percentage below which a plant counts as having failed to take.
const leastSlowdown = 10

func unclassified(t *testing.T, repo repotest.Repository) classified {
	w, binaries := buildBoth(t, repo)
	return classified{workspace: w, binaries: binaries, suite: suite{pkg: rootPackage(w)}}
}

// build checks the findings against what each benchmark runs by coverage.
func (p planted) build(t *testing.T, repo repotest.Repository, calls []benchmarkCalls) classified {
	if *profilesOnly {
		return unclassified(t, repo)
	}
	c, running := classify(t, repo), 0
	for _, b := range calls {
		if _, runs := b.ran[p.function.Name]; runs {
			if running++; c.findings[b.name].Same {
				t.Errorf("%s runs %s, but counts as the same", b.name, p.function.Name)
			}
		}
	}
	t.Logf("%s in %s: of %d benchmarks, %d run it and %d are timed", p.kind, p.function.Name, len(calls), running, len(c.changed))
	return c
}

// explain returns nil if timing finds less than the least slowdown.
func (p planted) explain(t *testing.T, c classified) *compare.Explanation {
	result, err := CompareBinaries(t.Context(), c.pkg, c.binaries[base], c.binaries[head],
		Options{Benchmarks: []compare.ID{{Package: c.pkg, Benchmark: p.benchmark}}, Threshold: 5, Budget: 3 * time.Second, Timeout: patience})
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range result.Report.Rows {
		if row.Unit == benchfile.Time && row.Delta >= leastSlowdown {
			start := time.Now()
			e, _, err := c.explain(t.Context(), row, c.binaries, gotest.Settings{Timeout: patience}, patience)
			if err != nil {
				t.Fatal(err)
			}
			t.Logf("%s in %s: %s %v, explained in %.0f s: %+v", p.kind, p.function.Name, p.benchmark, row.Delta, time.Since(start).Seconds(), e.Functions)
			return e
		}
	}
	t.Logf("%s: too little slower", p.benchmark)
	return nil
}
