package gate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/verdict"
)

const (
	baseSide = verdict.Base
	headSide = verdict.Head
	// withCounters stands in for a layout, to name the binaries with coverage counters.
	withCounters = -1
)

// suite is a package with benchmarks.
type suite struct {
	path      string
	dir       string            // from the repository's root, with slashes
	packages  [2]gotest.Package // the base's is zero if it has nothing to compare
	functions [2][]string       // each side's own top-level benchmarks, as far as the user chose them
	linked    []gotest.Package  // in the head's test binary
	doubt     doubt

	version  version
	ownEdits map[string][]string // by top-level benchmark
	ownData  []string
	built    map[int][2]gotest.Binary // by layout
}

func (s *suite) inBase() bool { return s.packages[baseSide].Tree != nil }

// binaries builds a suite in one layout, on both sides at once, unless it has been built. Layout 0 is
// the linker's own order of the functions, and any other is the seed of a random one.
func (c *Comparison) binaries(ctx context.Context, s *suite, layout int) (built [2]gotest.Binary, err error) {
	if known, found := s.built[layout]; found {
		return known, nil
	}
	var errs [2]error
	var both sync.WaitGroup
	for side, pkg := range s.packages {
		if pkg.Tree == nil {
			continue
		}
		variant := gotest.Variant{Layout: layout}
		path := filepath.Join(c.workspace.Temp, fmt.Sprintf("%d-%d-%d.test.exe", slices.Index(c.suites, s), layout, side))
		both.Go(func() {
			if layout == withCounters {
				dirs, _ := pkg.Tree.LocalDependencies(ctx, pkg) // the build reports any error
				variant = gotest.Variant{Cover: slices.Sorted(maps.Keys(dirs))}
			}
			if built[side], errs[side] = pkg.Tree.Build(ctx, pkg, variant, path); errs[side] != nil {
				errs[side] = c.workspace.BuildFailure(c.sides[side], errs[side])
			}
		})
	}
	both.Wait()
	if err = cmp.Or(errs[headSide], errs[baseSide]); err == nil {
		s.built[layout] = built
	}
	return built, err
}
