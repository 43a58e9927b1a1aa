package gotest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"sync"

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

// BuildError says that the go command rejected the code of one side. A fault of the machine, such
// as a full disk or a failed download, is never a BuildError.
type BuildError struct {
	Head     bool // and not the base
	Revision checkout.Revision
	Err      error
}

func (e *BuildError) Error() string {
	switch {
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
var machineFault = regexp.MustCompile(`(?i)no space left|disk quota|not enough space|read-only file system|input/output error|` +
	`permission denied|too many open files|out of memory|cannot allocate|resource temporarily unavailable|signal: |` +
	`executable file not found|toolchain not available|requires go >=|module lookup disabled|fatal error: \S+: No such file|https?://\S+"?: `)

// MachineError says that one side could not be built for a reason that may lie outside its code.
type MachineError struct {
	Head bool // and not the base
	Err  error
}

func (e *MachineError) Error() string { return e.Err.Error() }

func (e *MachineError) Unwrap() error { return e.Err }

// BuildFailure returns the error for a build of one side that failed with err: a [*BuildError],
// or a [*MachineError] if the machine may be at fault.
func (w *Workspace) BuildFailure(side *Side, err error) error {
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if machineFault.MatchString(err.Error()) {
		return &MachineError{Head: side == w.Head, Err: err}
	}
	return &BuildError{Head: side == w.Head, Revision: side.Revision, Err: err}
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
		listing.Go(func() { baseErr = w.listPackages(ctx, w.Base, request) })
	}
	err = w.listPackages(ctx, w.Head, request)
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
			w.Repository = checkout.Folder(cmp.Or(moduleOf(request.Dir, ""), request.Dir))
		}
		w.Pair, err = w.Repository.Copy(ctx, request.Copying)
	case err == nil:
		w.Pair, err = w.Repository.CheckOut(ctx, *request.Base, request.Head, request.Copying)
	}
	if failed, ok := errors.AsType[*checkout.PrepareError](err); ok && !machineFault.MatchString(err.Error()) {
		return &BuildError{Head: failed.Revision == request.Head, Revision: failed.Revision, Err: err}
	}
	return err
}

// Relist lists a side's packages again, after its files were changed.
func (w *Workspace) Relist(ctx context.Context, side *Side) error {
	side.Packages = nil
	return w.listPackages(ctx, side, w.request)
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

// Package returns the side's package of an import path.
func (s *Side) Package(importPath string) (Package, bool) {
	for _, pkg := range s.Packages {
		if pkg.ImportPath == importPath {
			return pkg, true
		}
	}
	return Package{}, false
}
