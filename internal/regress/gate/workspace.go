package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/checkout"
)

// workspace is the two revisions on disk, and the packages to compare in them.
type workspace struct {
	temp      string
	root      string    // of the user's repository
	commits   [2]string // the head's is "" for the working tree
	trees     [2]*gotest.Tree
	packages  [2]map[string]gotest.Package // those that may have benchmarks, by import path
	testFlags []string                     // from GOFLAGS, and then from Options.Args
	pair      *checkout.Pair
	changes
}

// BuildError says that one of the revisions does not build.
type BuildError struct {
	Head   bool   // and not the base
	Commit string // of the head, if that is not the working tree
	Err    error
}

func (e *BuildError) Error() string {
	switch {
	case !e.Head:
		return "the base does not build; give --base a revision that does, or name only the packages " +
			"that do (code that git ignores is not in the base):\n" + e.Err.Error()
	case e.Commit != "":
		return fmt.Sprintf("the head, %.12s, does not build:\n%v", e.Commit, e.Err)
	}
	return "the working tree does not build:\n" + e.Err.Error()
}

func (e *BuildError) Unwrap() error { return e.Err }

func (w *workspace) buildError(s side, err error) error {
	return &BuildError{Head: s == head, Commit: w.commits[head], Err: err}
}

// openWorkspace checks out both revisions. The caller must close the workspace.
func openWorkspace(ctx context.Context, options Options) (*workspace, error) {
	buildFlags, testFlags, err := gotest.SplitFlags(options.Args)
	if err != nil {
		return nil, err
	}
	dir, err := filepath.Abs(options.Dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	repository, err := checkout.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	w := &workspace{root: repository.Root}
	if w.commits, err = resolveCommits(ctx, repository, options); err != nil {
		return nil, err
	}
	setup, patterns, err := inspectSetup(ctx, dir, options.Packages)
	if err != nil {
		return nil, err
	}
	setup.Flags, w.testFlags = buildFlags, append(setup.TestFlags(), testFlags...)
	if w.pair, err = repository.CheckOut(ctx, checkout.Revision{Commit: w.commits[base], Saved: options.BaseTree}, checkout.Revision{Commit: w.commits[head]}, options.Settings.Copying()); err != nil {
		return nil, err
	}
	w.temp = w.pair.Temp
	for _, s := range []side{head, base} {
		if err := w.openSide(ctx, s, setup, patterns); err != nil {
			w.close()
			return nil, w.buildError(s, err)
		}
	}
	w.findChanges(ctx, patterns, options.Settings)
	return w, nil
}

func (w *workspace) close() { w.pair.Close() }

func (w *workspace) side(s side) *checkout.Side {
	return [...]*checkout.Side{w.pair.Base, w.pair.Head}[s]
}

func resolveCommits(ctx context.Context, repository checkout.Repository, options Options) (commits [2]string, err error) {
	if options.Head != "" {
		if commits[head], err = repository.Resolve(ctx, options.Head); err != nil {
			return commits, err
		}
	}
	if options.BaseTree != "" {
		return commits, nil
	}
	if options.ExactBase {
		commits[base], err = repository.Resolve(ctx, options.Base)
	} else {
		commits[base], err = repository.MergeBase(ctx, options.Base, cmp.Or(options.Head, "HEAD"))
	}
	return commits, err
}

// inspectSetup finds how the user's own go command builds, and returns the patterns as they apply
// in the folder that it chose.
func inspectSetup(ctx context.Context, dir string, patterns []string) (*gotest.Tree, []string, error) {
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	setup := &gotest.Tree{Dir: dir}
	if err := setup.Inspect(ctx); err != nil {
		return nil, nil, err
	}
	patterns = relativeTo(dir, dir, patterns)
	if setup.ModFile == "" && setup.WorkFile == "" {
		module := findModule(dir, patterns[0])
		if module == "" {
			return nil, nil, fmt.Errorf("no go.mod in or above %s; run the gate in the module's folder, "+
				"or name that folder, as in './service/...'", dir)
		}
		setup.Dir, setup.ModFile, patterns = module, filepath.Join(module, "go.mod"), relativeTo(module, dir, patterns)
	}
	return setup, patterns, nil
}

// openSide lists the packages of one revision. A commit from before the module has none.
func (w *workspace) openSide(ctx context.Context, s side, setup *gotest.Tree, patterns []string) error {
	revision := w.side(s)
	// A killed go command leaves its own temporary files behind.
	tree := &gotest.Tree{Dir: revision.Path(setup.Dir), Env: []string{"GOTMPDIR=" + w.temp}, Flags: setup.Flags, Temp: w.temp}
	w.trees[s] = tree
	if setup.WorkFile != "" {
		workFile, err := revision.WorkFile(ctx, setup.WorkFile)
		if err != nil {
			return err
		}
		tree.Env = append(tree.Env, "GOWORK="+workFile)
	}
	if !exists(tree.Dir) {
		return nil
	}
	if err := revision.RedirectReplacements(revision.Path(setup.ModFile)); err != nil {
		return err
	}
	if err := tree.Inspect(ctx); err != nil {
		return err
	}
	if tree.WorkFile == "" && (tree.ModFile == "" || setup.ModFile != "" && !exists(revision.Path(setup.ModFile))) {
		return nil
	}
	listed, err := tree.List(ctx, patterns...)
	for _, pkg := range listed {
		// A package that the base lacks is new, but one that the head lacks is a slip of the user's.
		if pkg.Error != nil && err == nil && s == head {
			err = errors.New(pkg.Error.Err)
		}
	}
	w.packages[s] = withBenchmarks(listed)
	return err
}

func withBenchmarks(listed []gotest.Package) map[string]gotest.Package {
	packages := map[string]gotest.Package{}
	for _, pkg := range listed {
		if pkg.MayHaveBenchmarks() {
			packages[pkg.ImportPath] = pkg
		}
	}
	return packages
}

// relativeTo rewrites the patterns that name folders, typed in from, for use in dir. An absolute
// one would lead the base back to the working tree.
func relativeTo(dir, from string, patterns []string) []string {
	rewritten := slices.Clone(patterns)
	for i, pattern := range patterns {
		if strings.HasPrefix(pattern, ".") {
			pattern = filepath.Join(from, pattern)
		}
		if relative, err := filepath.Rel(dir, pattern); err == nil && filepath.IsAbs(pattern) {
			rewritten[i] = "./" + filepath.ToSlash(relative)
		}
	}
	return rewritten
}

// findModule returns the module between dir and the folder that pattern names, or "".
func findModule(dir, pattern string) string {
	folder, _, _ := strings.Cut(pattern, "...")
	for path := filepath.Join(dir, cmp.Or(folder, ".")); len(path) > len(dir); path = filepath.Dir(path) {
		if exists(filepath.Join(path, "go.mod")) {
			return path
		}
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
