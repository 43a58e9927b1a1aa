package gotest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"sync"

	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/gotest/checkout"
)

// Request says which code to copy.
type Request struct {
	Dir      string   // in which Packages are named; "" is the current folder
	Packages []string // patterns; none means ./...
	Args     []string // flags of `go test`
	// Base is nil to copy only the working tree, which then needs no git.
	Base    *checkout.Revision
	Head    checkout.Revision
	Copying checkout.Options
}

// Workspace is the copies of one or two revisions, ready to build.
type Workspace struct {
	*checkout.Pair
	Base, Head *Side // Base is nil if none was asked for
	Repository checkout.Repository
	request    Request
}

// Side is one revision's copy, and its packages that match the patterns.
type Side struct {
	*checkout.Side
	Packages []Package
	// Unloaded holds the nested modules that have benchmarks and that the go command cannot load, by folder.
	Unloaded map[string]error
}

// BuildError says that one side could not be built.
type BuildError struct {
	Head     bool // and not the base
	Revision checkout.Revision
	// Machine says that the cause may lie outside the code, as with a full disk or a failed download.
	Machine bool
	Err     error
}

func (e *BuildError) Error() string {
	switch {
	case e.Machine:
		return e.Err.Error()
	case !e.Head:
		return "the base does not build; give --base a revision that does, or name only the packages that do. " +
			"The base lacks any code that git ignores, which prepare in .solvebench.toml can generate:\n" + e.Err.Error()
	case e.Revision.Commit != "":
		return fmt.Sprintf("the head, %.12s, does not build:\n%v", e.Revision.Commit, e.Err)
	}
	return "the working tree does not build:\n" + e.Err.Error()
}

func (e *BuildError) Unwrap() error { return e.Err }

// machineFault matches the errors of the go command that say nothing about the code.
var machineFault = lazy.Regexp(`(?i)no space left|disk quota|not enough space|read-only file system|input/output error|` +
	`permission denied|too many open files|out of memory|cannot allocate|resource temporarily unavailable|signal: |` +
	`executable file not found|toolchain not available|requires go >=|module lookup disabled|fatal error: \S+: No such file|https?://\S+"?: `)

// BuildFailure returns a [*BuildError] for a build of one side that failed with err, unless it was interrupted.
func (w *Workspace) BuildFailure(side *Side, err error) error {
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return &BuildError{Head: side == w.Head, Revision: side.Revision, Machine: machineFault().MatchString(err.Error()), Err: err}
}

// Open copies the revisions and lists their packages. The caller must close the workspace.
func Open(ctx context.Context, request Request) (*Workspace, error) {
	if _, _, err := SplitFlags(request.Args); err != nil {
		return nil, err
	}
	dir, err := filepath.Abs(request.Dir)
	if err == nil {
		request.Dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	w := &Workspace{request: request}
	if err := w.copy(ctx, request); err != nil {
		return nil, err
	}
	w.Head = &Side{Side: w.Pair.Head}
	var baseErr error
	var listing sync.WaitGroup
	if request.Base != nil {
		w.Base = &Side{Side: w.Pair.Base}
		listing.Go(func() { baseErr = w.List(ctx, w.Base) })
	}
	err = w.List(ctx, w.Head)
	listing.Wait()
	if err := cmp.Or(ctx.Err(), err, baseErr); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

func (w *Workspace) copy(ctx context.Context, request Request) (err error) {
	w.Repository, err = checkout.Open(ctx, request.Dir)
	switch {
	case request.Base == nil:
		if err != nil || w.Repository.Ignores(ctx, request.Dir) {
			w.Repository = checkout.Folder(cmp.Or(checkout.ModuleOf(request.Dir, ""), request.Dir))
		}
		w.Pair, err = w.Repository.Copy(ctx, request.Copying)
	case err == nil:
		w.Pair, err = w.Repository.CheckOut(ctx, *request.Base, request.Head, request.Copying)
	}
	if failed, ok := errors.AsType[*checkout.PrepareError](err); ok && !machineFault().MatchString(err.Error()) {
		return &BuildError{Head: failed.Revision == request.Head, Revision: failed.Revision, Err: err}
	}
	return err
}

// StampForeignInputs makes the build cache notice the files that the C and the assembly of the side's
// own packages include, which the go command does not track. It gives each such package a header that
// nothing uses, with a hash of all the files that are not Go.
func (s *Side) StampForeignInputs(packages []Package) error {
	digest := sync.OnceValue(func() []byte { return s.Digest(func(name string) bool { return filepath.Ext(name) != ".go" }) })
	local := LocalFolders(packages)
	for _, pkg := range packages {
		if local[pkg.ImportPath] != "" && s.Holds(pkg.Dir) && len(pkg.CgoFiles)+len(pkg.SFiles) > 0 {
			if err := os.WriteFile(filepath.Join(pkg.Dir, "solvebench_inputs.h"), fmt.Appendf(nil, "// %x\n", digest()), 0o666); err != nil {
				return err
			}
		}
	}
	return nil
}

// Linked is [Tree.Linked] for packages of the side, which may lie in several modules. After an error
// it still returns those of the other modules.
func (s *Side) Linked(ctx context.Context, importPaths []string) (linked map[string][]Package, err error) {
	byTree := map[*Tree][]string{}
	for _, path := range importPaths {
		if pkg, found := s.Package(path); found {
			byTree[pkg.Tree] = append(byTree[pkg.Tree], path)
		}
	}
	linked = map[string][]Package{}
	for tree, paths := range byTree {
		inTree, treeErr := tree.Linked(ctx, paths...)
		maps.Copy(linked, inTree)
		err = cmp.Or(err, treeErr)
	}
	return linked, err
}

// Package returns the side's package of an import path.
func (s *Side) Package(importPath string) (Package, bool) {
	for _, pkg := range s.Packages {
		if pkg.ImportPath == importPath {
			return pkg, true
		}
	}
	return Package{}, false
}
