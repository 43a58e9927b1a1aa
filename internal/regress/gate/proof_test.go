package gate

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/solvebench/internal/base/testenv"
)

func mustOpen(t *testing.T, options Options) *run {
	t.Helper()
	c, err := open(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.workspace.Close)
	return c
}

const benchmarkSource = "\nimport \"testing\"\nfunc BenchmarkF(b *testing.B) {}\n"

// Each package has a benchmark, and can meet a change in a way of its own.
var waysToAChange = strings.ReplaceAll(`
-- .gitignore --
*.gen
-- lib/lib.go --
package lib
const N = 1
-- lib/source.txt --
package p
-- tool/main.go --
package main
-- notes.txt --
-- sealed/p.go --
package p
import ("fmt"; "os")
func F() { fmt.Fprint(os.Stderr, os.Getenv("X")) }
-- imports/p.go --
package p
import _ "example.com/m/lib"
-- reads/p.go --
package p
import "os"
var text, _ = os.ReadFile("../notes.txt")
-- starts/exec_test.go --
package p
import _ "os/exec"
-- embeds/p.go --
package p
import _ "embed"
//go:embed p.go
var source string
-- generated/p.go --
package p
import _ "embed"
//go:embed words.gen
var words string
-- generated/words.gen --
-- data/testdata/in --
-- data/read_test.go --
package p
const input = "large.json"
-- data/large.json --
-- sealed/p_test.go --
BENCHMARK
-- imports/p_test.go --
BENCHMARK
-- reads/p_test.go --
BENCHMARK
-- starts/p_test.go --
BENCHMARK
-- embeds/p_test.go --
BENCHMARK
-- generated/p_test.go --
BENCHMARK
-- data/p_test.go --
BENCHMARK
`, "BENCHMARK", "package p"+benchmarkSource)

func TestOnlyAProofSparesAPackageItsMeasurement(t *testing.T) {
	// The package that embeds an ignored file never has a proof.
	const anyFile = "generated reads starts"
	for name, c := range map[string]struct{ edit, measured, testFiles string }{
		"no edit":                    {"", "generated", ""},
		"a comment":                  {"-- lib/lib.go --\npackage lib\n\n// N is one.\nconst N = 1\n", "generated", ""},
		"a comment that is embedded": {"-- embeds/p.go --\npackage p // more\nimport _ \"embed\"\n//go:embed p.go\nvar source string\n", "embeds " + anyFile, ""},
		"a dependency":               {"-- lib/lib.go --\npackage lib\nconst N = 2\n", "generated imports reads starts", ""},
		"a program":                  {"-- tool/main.go --\npackage main\nfunc main() {}\n", anyFile, ""},
		"a file":                     {"-- notes.txt --\nmore\n", anyFile, ""},
		"the target of a link":       {"-- lib/source.txt --\npackage p\nconst N = 2\n", "generated imports reads starts", ""},
		"a test":                     {"-- sealed/new_test.go --\npackage p\n", "generated sealed", "sealed/new_test.go"},
		"test data":                  {"-- data/testdata/in --\n2\n-- data/large.json --\n2\n", "data " + anyFile, "data/large.json data/testdata/in"},
		"go.mod":                     {"-- go.mod --\nmodule example.com/m\ngo 1.23\n", "data embeds generated imports reads sealed starts", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := testenv.NewRepository(t, waysToAChange)
			os.Symlink("../lib/source.txt", filepath.Join(repo.Root, "imports/linked.go"))
			repo.Commit()
			repo.Write(c.edit)
			comparison := mustOpen(t, Options{Dir: repo.Root, Base: "HEAD"})
			var measured []string
			for _, s := range comparison.measured() {
				measured = append(measured, s.dir)
			}
			testFiles := namesOf(comparison.changes, func(c change) bool { return c.owner != "" })
			if strings.Join(measured, " ") != c.measured || strings.Join(testFiles, " ") != c.testFiles {
				t.Errorf("measures %v, with the test files %v; want %q and %q", measured, testFiles, c.measured, c.testFiles)
			}
		})
	}
}

func TestHeadNamesACommitAndItsOwnMergeBase(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepository(t, "")
	fork := repo.Git("rev-parse", "HEAD")
	other := repo.Commit()
	repo.Git("checkout", "--detach", fork)
	repo.Write("-- new --\n")
	tip := repo.Commit()
	repo.Git("checkout", "--detach", other)
	for exact, want := range map[bool]string{false: fork, true: other} {
		base, head, err := resolve(t.Context(), Options{Dir: repo.Root, Base: other, Head: tip, ExactBase: exact})
		if base.Commit != want || head.Commit != tip || err != nil {
			t.Errorf("exact %v: got %v and %v, %v", exact, base, head, err)
		}
	}
}
