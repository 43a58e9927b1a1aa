package gate

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/solvebench/internal/regress/gate/repotest"
)

const usesLibrary = `
-- m_test.go --
package m
import ("testing"; _ "example.com/lib")
func BenchmarkF(b *testing.B) {}
-- ../lib/go.mod --
module example.com/lib
-- ../lib/l.go --
package lib // outside
-- own/go.mod --
module example.com/lib
-- own/l.go --
package lib // committed
`

func mustOpen(t *testing.T, options Options) *workspace {
	t.Helper()
	w, err := openWorkspace(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.close)
	return w
}

func TestEachSideGetsTheRightDependency(t *testing.T) {
	const module = "-- go.mod --\nmodule example.com/m\ngo 1.24\nrequire example.com/lib v0.0.0\n"
	const ignoredWork = "-- .gitignore --\ngo.work*\n-- go.work --\ngo 1.24\n"
	for name, c := range map[string]struct{ files, want string }{
		"replace outside":           {module + "replace example.com/lib => ../lib\n", "outside outside"},
		"replace inside":            {module + "replace example.com/lib => ./own\n", "committed edited"},
		"replace absolute":          {module + "replace example.com/lib => ROOT/own\n", "committed edited"},
		"committed go.work":         {"-- go.work --\ngo 1.24\nuse (\n.\n../lib\n)\n", "outside outside"},
		"committed go.work replace": {module + "-- go.work --\ngo 1.24\nuse .\nreplace example.com/lib => ../lib\n", "outside outside"},
		"ignored go.work":           {module + "replace example.com/lib => ./own\n" + ignoredWork + "use (\n.\n../lib\n)\n", "outside outside"},
		"ignored go.work absolute":  {ignoredWork + "use (\nROOT\nROOT/own\n)\n", "committed edited"},
		"go.work above":             {"-- ../go.work --\ngo 1.24\nuse (\n./repo\n./repo/own\n)\n", "committed edited"},
		"vendored and replaced": {module + "replace example.com/lib => ../lib\n" +
			"-- vendor/modules.txt --\n# example.com/lib v0.0.0 => ../lib\n## explicit\nexample.com/lib\n# example.com/lib => ../lib\n" +
			"-- vendor/example.com/lib/l.go --\npackage lib // vendored\n", "vendored vendored"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := repotest.New(t, usesLibrary)
			repo.Write(strings.ReplaceAll(c.files, "ROOT", filepath.ToSlash(repo.Root)))
			repo.Commit()
			repo.Replace("own/l.go", "committed", "edited")
			w := mustOpen(t, Options{Dir: repo.Root, Base: "HEAD"})
			var got []string
			for _, s := range sides {
				listed, err := w.trees[s].List(t.Context(), "example.com/lib")
				if err != nil {
					t.Fatal(err)
				}
				text, _ := os.ReadFile(filepath.Join(listed[0].Dir, "l.go"))
				got = append(got, strings.TrimSpace(strings.TrimPrefix(string(text), "package lib //")))
			}
			if strings.Join(got, " ") != c.want {
				t.Errorf("got %q, want %s", got, c.want)
			}
		})
	}
}

func TestHeadNamesACommitAndItsOwnMergeBase(t *testing.T) {
	repo := repotest.New(t, "-- m_test.go --\npackage m\nfunc BenchmarkF()\n")
	fork := repo.Git("rev-parse", "HEAD")
	other := repo.Commit()
	repo.Git("checkout", "--detach", fork)
	repo.Write("-- new/n_test.go --\npackage n\nfunc BenchmarkG()\n")
	tip := repo.Commit()
	repo.Git("checkout", "--detach", other)

	w := mustOpen(t, Options{Dir: repo.Root, Base: other, Head: tip})
	if w.commits != [2]string{fork, tip} || len(w.packages[base]) != 1 || len(w.packages[head]) != 2 {
		t.Errorf("got the commits %q and the packages %v", w.commits, w.packages)
	}
	if w := mustOpen(t, Options{Dir: repo.Root, Base: other, Head: tip, ExactBase: true}); w.commits[base] != other {
		t.Errorf("the exact base is %s, want %s", w.commits[base], other)
	}
	_, err := openWorkspace(t.Context(), Options{Dir: repo.Root, Base: other, Head: tip, Packages: []string{"./typo"}})
	if failed, ok := errors.AsType[*BuildError](err); !ok || !failed.Head || !strings.Contains(err.Error(), tip[:12]) {
		t.Errorf("got %v", err)
	}
}
