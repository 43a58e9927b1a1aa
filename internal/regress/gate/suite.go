package gate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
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
	number    int // which keeps its binaries apart from those of other suites
	path      string
	dir       string            // from the repository's root, with slashes
	packages  [2]gotest.Package // the base's is zero if it has nothing to compare
	functions [2][]string       // each side's own top-level benchmarks, as far as the user chose them
	linked    []gotest.Package  // in the head's test binary
	noProof   noProof

	discovered bool
	version    testVersion
	ownEdits   map[string][]string // by top-level benchmark
	ownData    []string
	built      map[int][2]gotest.Binary // by layout
}

func (s *suite) inBase() bool { return s.packages[baseSide].Tree != nil }

// ids returns the head's benchmark functions.
func (s *suite) ids() []compare.ID { return idsOf(s.path, s.functions[headSide], nil) }

// idsOf returns the named benchmarks of a package, less the exceptions.
func idsOf(pkg string, names, except []string) (ids []compare.ID) {
	for _, name := range names {
		if !slices.Contains(except, name) {
			ids = append(ids, compare.ID{Package: pkg, Benchmark: name})
		}
	}
	return ids
}

// findSuites lists the packages with benchmarks that the user chose, and what their binaries hold.
func (r *run) findSuites(ctx context.Context) error {
	base, head := r.sides[baseSide], r.sides[headSide]
	chosen := func(side *gotest.Side, path string) []string {
		pkg, _ := side.Package(path)
		return slices.DeleteFunc(pkg.Benchmarks(), func(name string) bool { return !r.options.selects(path, name) })
	}
	for i, pkg := range head.Packages {
		s := &suite{number: i, path: pkg.ImportPath, dir: head.Name(pkg.Dir), built: map[int][2]gotest.Binary{}}
		s.packages[headSide], s.functions = pkg, [2][]string{chosen(base, s.path), chosen(head, s.path)}
		if len(s.functions[headSide]) > 0 {
			r.suites = append(r.suites, s)
		}
	}
	for _, pkg := range base.Packages {
		r.deleted = append(r.deleted, idsOf(pkg.ImportPath, chosen(base, pkg.ImportPath), chosen(head, pkg.ImportPath))...)
	}
	linked, err := head.Linked(ctx, pathsOf(r.suites))
	if err != nil {
		return r.workspace.BuildFailure(head, err)
	}
	for _, s := range r.suites {
		s.linked = linked[s.path]
	}
	return nil
}

func pathsOf(suites []*suite) (paths []string) {
	for _, s := range suites {
		paths = append(paths, s.path)
	}
	return paths
}

// linkedIn returns the packages in the head's test binaries of some suites.
func linkedIn(suites []*suite) (linked []gotest.Package) {
	for _, s := range suites {
		linked = append(linked, s.linked...)
	}
	return linked
}

// compareSides looks for a proof for each suite, and prepares those without one for measuring.
func (r *run) compareSides(ctx context.Context) error {
	r.changes = findChanges(r.workspace, r.suites)
	for _, s := range r.suites {
		if s.noProof = tryProof(r.workspace, s, r.changes, r.options.Settings); r.options.TimeAll && s.noProof.reason == "" {
			s.noProof.reason = "--time-all is set"
		}
	}
	for _, s := range r.measured() {
		r.noteOwnChanges(s)
	}
	if err := r.shareTests(ctx); err != nil {
		return err
	}
	for _, s := range r.measured() {
		s.packages[baseSide], _ = r.sides[baseSide].Package(s.path)
	}
	byPath, _ := r.sides[baseSide].Linked(ctx, pathsOf(r.measured())) // the builds report any error
	inBase, inHead := slices.Concat(slices.Collect(maps.Values(byPath))...), linkedIn(r.measured())
	r.edits = findEdits(r.sides, inBase, inHead, r.changes)
	return cmp.Or(r.sides[baseSide].StampForeignInputs(inBase), r.sides[headSide].StampForeignInputs(inHead))
}

// measured returns the suites that have no proof.
func (r *run) measured() []*suite {
	return slices.DeleteFunc(slices.Clone(r.suites), func(s *suite) bool { return s.noProof.reason == "" })
}

// build builds the first binaries of each suite. For one with a proof it builds only the head's, to
// see that it compiles.
func (r *run) build(ctx context.Context) error {
	for i, s := range r.suites {
		r.options.progress(i, len(r.suites), "of the builds, building "+s.path)
		if err := r.buildAlike(ctx, s); err != nil {
			return err
		}
	}
	r.started = time.Now()
	return nil
}

// binaries builds a suite in one layout, on both sides at once, unless it has been built. Layout 0 is
// the linker's own order of the functions, and any other is the seed of a random one.
func (r *run) binaries(ctx context.Context, s *suite, layout int) (built [2]gotest.Binary, err error) {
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
		path := filepath.Join(r.workspace.Temp, fmt.Sprintf("%d-%d-%d.test.exe", s.number, layout, side))
		both.Go(func() {
			if layout == withCounters {
				dirs, _ := pkg.Tree.LocalDependencies(ctx, pkg) // the build reports any error
				variant = gotest.Variant{Cover: slices.Sorted(maps.Keys(dirs))}
			}
			if built[side], errs[side] = pkg.Tree.Build(ctx, pkg, variant, path); errs[side] != nil {
				errs[side] = r.workspace.BuildFailure(r.sides[side], errs[side])
			}
		})
	}
	both.Wait()
	if err = cmp.Or(errs[headSide], errs[baseSide]); err == nil {
		s.built[layout] = built
	}
	return built, err
}
