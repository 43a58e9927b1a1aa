//go:build (tools || long) && linux

package gate

import (
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/repotest"
	"example.com/solvebench/internal/regress/config"
	"example.com/solvebench/internal/regress/gate/samecode"
)

// buildBoth builds the root package of a repository at HEAD and in the working tree.
func buildBoth(t *testing.T, repo repotest.Repository) (w *workspace, binaries [2]gotest.Binary) {
	t.Helper()
	settings, err := config.Find(repo.Root, nil)
	if err != nil {
		t.Fatal(err)
	}
	w = mustOpen(t, Options{Dir: repo.Root, Settings: settings, Base: "HEAD", Packages: []string{"."}})
	var both sync.WaitGroup
	for _, s := range sides {
		both.Go(func() {
			var err error
			if binaries[s], err = w.trees[s].Build(t.Context(), w.packages[s][rootPackage(w)], gotest.Variant{}, filepath.Join(w.temp, s.String()+".exe")); err != nil {
				t.Error(err)
			}
		})
	}
	if both.Wait(); t.Failed() {
		t.FailNow()
	}
	return w, binaries
}

func rootPackage(w *workspace) string {
	return slices.Collect(maps.Keys(w.packages[head]))[0]
}

type classified struct {
	*workspace
	suite
	binaries [2]gotest.Binary
	findings map[string]samecode.Finding
}

func classify(t *testing.T, repo repotest.Repository) classified {
	t.Helper()
	w, binaries := buildBoth(t, repo)
	c := classified{workspace: w, binaries: binaries, suite: suite{pkg: rootPackage(w), difference: w.compareCode(rootPackage(w), binaries)}}
	var names []string
	var err error
	if c.difference.Observe(func() { names, err = binaries[base].List(t.Context(), gotest.Settings{}) }); err != nil {
		t.Fatal(err)
	}
	if c.findings, err = c.difference.Classify(t.Context(), names, samecode.Options{}); err != nil {
		t.Fatal(err)
	}
	c.changed = slices.DeleteFunc(names, func(name string) bool { return c.findings[name].Same })
	return c
}
