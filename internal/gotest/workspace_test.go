package gotest

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/solvebench/internal/base/testenv"
	"example.com/solvebench/internal/gotest/checkout"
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

var lastCommit = &checkout.Revision{Commit: "HEAD"}

func mustOpen(t *testing.T, request Request) *Workspace {
	t.Helper()
	w, err := Open(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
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
			repo := testenv.NewRepository(t, usesLibrary)
			repo.Write(strings.ReplaceAll(c.files, "ROOT", filepath.ToSlash(repo.Root)))
			repo.Commit()
			repo.Replace("own/l.go", "committed", "edited")
			w := mustOpen(t, Request{Dir: repo.Root, Packages: []string{"."}, Base: lastCommit})
			var got []string
			for _, s := range []*Side{w.Base, w.Head} {
				listed, err := s.Packages[0].Tree.List(t.Context(), "example.com/lib")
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

func importPaths(side *Side) string {
	var paths []string
	for _, pkg := range side.Packages {
		paths = append(paths, pkg.ImportPath)
	}
	return strings.Join(paths, " ")
}

func TestPatternsReachIntoNestedModules(t *testing.T) {
	t.Parallel()
	const benchmark = "package p\nfunc BenchmarkF()\n"
	repo := testenv.NewRepository(t, "-- m.go --\npackage m\n-- go.work --\ngo 1.24\nuse .\n"+
		"-- nested/go.mod --\nmodule nested\n-- nested/p/p_test.go --\n"+benchmark+
		"-- broken/go.mod --\nnonsense\n-- broken/p_test.go --\n"+benchmark+
		"-- tools/go.mod --\nnonsense, but no benchmark needs it\n"+
		"-- testdata/go.mod --\nmodule fixture\n-- testdata/p_test.go --\n"+benchmark)
	repo.Write("-- new/p_test.go --\n" + benchmark)
	w := mustOpen(t, Request{Dir: repo.Root, Base: lastCommit})
	if base, head := importPaths(w.Base), importPaths(w.Head); base != "example.com/m nested/p" || head != "example.com/m example.com/m/new nested/p" {
		t.Errorf("the base has %s, and the head %s", base, head)
	}
	if len(w.Head.Unloaded) != 1 || w.Head.Unloaded["broken"] == nil {
		t.Errorf("could not load %v, want only broken", w.Head.Unloaded)
	}
	if got := importPaths(mustOpen(t, Request{Dir: repo.Root, Packages: []string{"./nested/p"}}).Head); got != "nested/p" {
		t.Errorf("./nested/p names %s", got)
	}
	_, err := Open(t.Context(), Request{Dir: repo.Root, Base: lastCommit, Packages: []string{"./typo"}})
	if failed, ok := errors.AsType[*BuildError](err); !ok || !failed.Head || !strings.Contains(err.Error(), " "+filepath.Join(repo.Root, "typo")) {
		t.Errorf("a missing folder gave %v", err)
	}
}

func TestAModuleOutsideGitIsCopiedToo(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepository(t, "-- p/p.go --\npackage p\n")
	os.RemoveAll(filepath.Join(repo.Root, ".git"))
	w := mustOpen(t, Request{Dir: filepath.Join(repo.Root, "p"), Packages: []string{"."}})
	if importPaths(w.Head) != "example.com/m/p" || !strings.HasPrefix(w.Head.Packages[0].Dir, w.Temp) {
		t.Errorf("got %+v", w.Head.Packages)
	}
}

func TestAFaultOfTheMachineIsToldFromOneOfTheCode(t *testing.T) {
	w := &Workspace{Head: &Side{Side: &checkout.Side{}}}
	for message, want := range map[string]bool{
		"./m.go:3:9: undefined: x": true,
		"import cycle not allowed": true,
		"compile: writing output: write $WORK/b001/_pkg_.a: no space left on device": false,
		"compile: signal: killed": false,
		`m.go:3:8: example.com/x@v1.0.0: Get "https://example.com/x.zip": dial tcp: i/o timeout`: false,
	} {
		failed, _ := errors.AsType[*BuildError](w.BuildFailure(w.Head, errors.New(message)))
		if got := !failed.Machine; got != want {
			t.Errorf("%s: got %v", message, got)
		}
	}
}
