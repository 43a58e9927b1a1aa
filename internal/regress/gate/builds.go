package gate

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/work"
)

// withCounters stands in for a layout, to name the binary with coverage counters.
const withCounters = -1

// build is a test binary, or why there is none. It is zero for a package that the side lacks.
type build struct {
	gotest.Binary
	source *work.Source // of a binary with counters
	err    error
}

// builder returns the binaries of a package in one layout.
type builder func(ctx context.Context, pkg string, layout int) [2]build

// builder builds each binary when it is first needed, both sides at once.
func (w *workspace) builder() builder {
	type key struct {
		pkg    string
		layout int
	}
	made := map[key][2]build{}
	return func(ctx context.Context, pkg string, layout int) [2]build {
		builds, known := made[key{pkg, layout}]
		if known {
			return builds
		}
		var both sync.WaitGroup
		for _, s := range sides {
			path := filepath.Join(w.temp, fmt.Sprintf("%s-%d.exe", s, len(made)))
			if listed, exists := w.packages[s][pkg]; exists {
				both.Go(func() {
					if builds[s] = buildOne(ctx, w.trees[s], listed, layout, path); builds[s].err != nil {
						builds[s].err = w.buildError(s, builds[s].err)
					}
				})
			}
		}
		both.Wait()
		made[key{pkg, layout}] = builds
		return builds
	}
}

func buildOne(ctx context.Context, tree *gotest.Tree, pkg gotest.Package, layout int, path string) (b build) {
	variant := gotest.Variant{Layout: layout}
	if layout == withCounters {
		dirs, err := tree.LocalDependencies(ctx, pkg)
		if err != nil {
			return build{err: err}
		}
		b.source, variant = work.NewSource(dirs), gotest.Variant{Cover: slices.Sorted(maps.Keys(dirs))}
	}
	b.Binary, b.err = tree.Build(ctx, pkg, variant, path)
	return b
}

// BuildBinary writes the test binary of one package to path, for a later [CompareBinaries].
func BuildBinary(ctx context.Context, dir, pkg, path string) (gotest.Binary, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return gotest.Binary{}, err
	}
	tree := &gotest.Tree{Dir: dir}
	if err := tree.Inspect(ctx); err != nil {
		return gotest.Binary{}, err
	}
	listed, err := tree.List(ctx, pkg)
	if err != nil {
		return gotest.Binary{}, err
	}
	if len(listed) != 1 {
		return gotest.Binary{}, fmt.Errorf("%s names %d packages, not one", pkg, len(listed))
	}
	return tree.Build(ctx, listed[0], gotest.Variant{}, path)
}
