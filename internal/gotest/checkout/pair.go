// Package checkout copies revisions of a git repository into a temporary folder, ready to build.
// Each side is a real copy with no link that leads out of it, so what runs there cannot reach the
// user's files by a relative path, and a later edit of those files changes nothing.
//
// Each side lies at the repository's own absolute path below a folder of its own, as in
// TEMP/base/srv/project and TEMP/head/srv/project. This layout has three uses:
//
//   - The two paths are equally long, so code that formats its own file name costs the same on both.
//   - What the repository refers to outside itself, such as ../lib in go.mod, is copied to where
//     that path leads from the side.
//   - TEMP is the same from run to run. Paths are part of the key in Go's build cache, so only the
//     packages that changed since the last run are compiled.
package checkout

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/proc"
)

// DefaultCopyLimit is how many bytes of ignored files are copied, unless the user says otherwise.
const DefaultCopyLimit = 512 << 20

// Revision names the files of one side. The zero Revision is the working tree.
type Revision struct {
	Commit string
	Saved  string // a folder that [Repository.Save] wrote
}

// WorkingTree names the files as they are now.
var WorkingTree Revision

// Options say how each side is completed.
type Options struct {
	// CopyLimit bounds the bytes of ignored files, and those of each path outside the repository.
	// 0 is DefaultCopyLimit.
	CopyLimit int64
	// Prepare is a shell command that runs in each side's copy of the folder PrepareIn.
	Prepare, PrepareIn string
}

// Pair is the two sides of a comparison.
type Pair struct {
	Base, Head *Side  // Base is nil after [Repository.Copy]
	Temp       string // a folder for the caller's files too, which Close removes
	Ignored    Ignored
	release    func()
}

// Side is one revision on disk.
type Side struct {
	Revision
	Root string // of its copy of the repository

	repository Repository
	folder     string // stands for the root of the file system
	copyLimit  int64
	included   map[string]bool // the paths outside the repository that it was asked for
	leftOut    []string        // those that were too large to copy
}

// PrepareError says that the user's prepare command failed on one side.
type PrepareError struct {
	Revision Revision
	Err      error
}

func (e *PrepareError) Error() string { return e.Err.Error() }
func (e *PrepareError) Unwrap() error { return e.Err }

// CheckOut copies two revisions. The caller must close the pair.
func (r Repository) CheckOut(ctx context.Context, base, head Revision, options Options) (*Pair, error) {
	return r.checkOut(ctx, &base, head, options)
}

// Copy copies only the working tree, as the head of a pair. The caller must close the pair.
func (r Repository) Copy(ctx context.Context, options Options) (*Pair, error) {
	return r.checkOut(ctx, nil, WorkingTree, options)
}

func (r Repository) checkOut(ctx context.Context, base *Revision, head Revision, options Options) (_ *Pair, err error) {
	options.CopyLimit = cmp.Or(options.CopyLimit, DefaultCopyLimit)
	files, err := r.inventory(ctx, options.CopyLimit)
	if err != nil {
		return nil, err
	}
	p := &Pair{Ignored: files.ignored}
	if p.Temp, p.release, err = claimFolder(r.Root); err != nil {
		return nil, err
	}
	p.release = sync.OnceFunc(p.release) // by a second call, the folder may be another run's
	defer func() {
		if err != nil {
			p.Close()
		}
	}()
	if p.Head, err = r.layOut(ctx, head, filepath.Join(p.Temp, "head"), files, options); err != nil {
		return nil, err
	}
	if base != nil {
		if p.Base, err = r.layOut(ctx, *base, filepath.Join(p.Temp, "base"), files, options); err != nil {
			return nil, err
		}
	}
	for _, side := range p.Sides() {
		if err := side.prepare(ctx, options); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// Sides returns the base, if there is one, and the head.
func (p *Pair) Sides() []*Side {
	if p.Base == nil {
		return []*Side{p.Head}
	}
	return []*Side{p.Base, p.Head}
}

// LeftOut returns a warning that names what was too large to copy, or "" if all was copied.
func (p *Pair) LeftOut() string {
	names := slices.Concat(p.Ignored.TooLarge, p.Head.leftOut)
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf("not copied, being over the limit of %s: %s; if a benchmark needs that, raise copy_limit in "+
		".solvebench.toml, or make it with prepare", display.Bytes(float64(p.Head.copyLimit)), display.SomeOf(names))
}

// Close removes both sides. It follows no link.
func (p *Pair) Close() { p.release() }

// Save copies the files of the working tree that git does not ignore into dir, for a later [Revision].
func (r Repository) Save(ctx context.Context, dir string) error {
	files, err := r.inventory(ctx, 0)
	if err != nil {
		return err
	}
	return copyFiles(ctx, r.Root, dir, files.own)
}

func (r Repository) layOut(ctx context.Context, revision Revision, folder string, files inventory, options Options) (*Side, error) {
	s := &Side{Revision: revision, repository: r, folder: folder, copyLimit: options.CopyLimit, included: map[string]bool{}}
	s.Root = s.mirror(r.Root)
	err := os.MkdirAll(s.Root, 0o777)
	switch {
	case err != nil:
	case revision.Commit != "":
		err = r.Export(ctx, revision.Commit, s.Root)
	case revision.Saved != "":
		if _, err = os.Stat(revision.Saved); err == nil {
			saved, _ := filesBelow(revision.Saved, ".", noLimit)
			err = copyFiles(ctx, revision.Saved, s.Root, saved)
		}
	default:
		err = copyFiles(ctx, r.Root, s.Root, slices.Concat(files.own, files.ignored.Built))
	}
	if err == nil {
		err = copyFiles(ctx, r.Root, s.Root, files.ignored.Shared)
	}
	if err == nil {
		err = cmp.Or(s.isolate(ctx, s.Root), markAsRepository(s.Root))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot copy the repository to %s: %w", folder, err)
	}
	return s, nil
}

// markAsRepository makes dir an empty repository, so that a tool that looks upward for the root of
// the project stops there.
func markAsRepository(dir string) error {
	dir = filepath.Join(dir, ".git")
	return cmp.Or(os.MkdirAll(filepath.Join(dir, "objects"), 0o777), os.MkdirAll(filepath.Join(dir, "refs"), 0o777),
		os.WriteFile(filepath.Join(dir, "HEAD"), []byte("ref: refs/heads/main\n"), 0o666))
}

func (s *Side) prepare(ctx context.Context, options Options) error {
	dir := s.Root
	if s.repository.Holds(options.PrepareIn) {
		dir = s.Path(options.PrepareIn)
	}
	if options.Prepare == "" || !exists(dir) { // a commit from before the module has nothing to prepare
		return nil
	}
	var output bytes.Buffer
	cmd := proc.Shell(options.Prepare)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, append(s.Environ(), "PWD="+dir), &output, &output
	if err := proc.Run(ctx, cmd); err != nil {
		const kept = 2000 // bytes from the end, where the error is
		log := strings.TrimSpace(string(output.Bytes()[max(0, output.Len()-kept):]))
		return cmp.Or(ctx.Err(), error(&PrepareError{s.Revision, fmt.Errorf("prepare (%s) failed: %w\n%s", options.Prepare, err, log)}))
	}
	return nil
}
