// Package checkout lays two revisions of a git repository side by side, ready to build. It writes
// nothing to the repository, so there is nothing to undo after a crash.
//
// Each side lies at the repository's own absolute path below a folder of its own, as in
// TEMP/base/home/ann/project and TEMP/head/home/ann/project. A commit is copied there, and the
// working tree is a link. This layout has three uses:
//
//   - The two paths are equally long, so code that formats its own file name costs the same on both.
//   - The repository's neighbours are linked in at each level, so a path such as ../lib in go.mod,
//     go.work or a benchmark leads where it always does.
//   - TEMP is the same from run to run. Paths are part of the key in Go's build cache, so only the
//     packages that changed since the last run are compiled.
package checkout

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// WorkingTree stands in for a commit, to name the files as they are now.
const WorkingTree = ""

// Pair is the two sides of a comparison.
type Pair struct {
	Base, Head Side
	Temp       string // a folder for the caller's files too, which Close removes
	release    func()
}

// Side is one revision on disk.
type Side struct {
	Root       string // of its copy of the repository
	Commit     string
	repository Repository
	folder     string // stands for the root of the file system
}

// CheckOut lays out two commits, of which head may be [WorkingTree]. The caller must close the pair.
func (r Repository) CheckOut(ctx context.Context, base, head string) (_ *Pair, err error) {
	p := &Pair{}
	if p.Temp, p.release, err = claimFolder(r.Root); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			p.Close()
		}
	}()
	p.release = sync.OnceFunc(p.release) // by a second call, the folder may be another run's
	ignored, err := r.ignoredData(ctx)
	if err != nil {
		return nil, err
	}
	if p.Base, err = r.layOut(ctx, base, filepath.Join(p.Temp, "base"), ignored); err != nil {
		return nil, err
	}
	if p.Head, err = r.layOut(ctx, head, filepath.Join(p.Temp, "head"), ignored); err != nil {
		return nil, err
	}
	return p, nil
}

// Close removes both sides. It follows no link.
func (p *Pair) Close() { p.release() }

func (r Repository) layOut(ctx context.Context, commit, folder string, ignored []ignoredEntry) (Side, error) {
	root := filepath.Join(folder, strings.TrimPrefix(r.Root, filepath.VolumeName(r.Root)))
	s := Side{Root: root, Commit: commit, repository: r, folder: folder}
	if err := os.MkdirAll(filepath.Dir(root), 0o777); err != nil {
		return s, err
	}
	for path, mirror := r.Root, root; mirror != folder; path, mirror = filepath.Dir(path), filepath.Dir(mirror) {
		linkNeighbours(path, mirror)
	}
	if commit == WorkingTree {
		if os.Symlink(r.Root, root) != nil {
			s.Root = r.Root // on Windows, a link needs a privilege
		}
		return s, nil
	}
	if err := r.Export(ctx, commit, root); err != nil {
		return s, err
	}
	for _, entry := range ignored {
		s.share(entry)
	}
	return s, nil
}

// linkNeighbours gives mirror the neighbours that path has. Most are never used, so one that
// cannot be linked is no error.
func linkNeighbours(path, mirror string) {
	neighbours, _ := os.ReadDir(filepath.Dir(path))
	for _, neighbour := range neighbours {
		// Tools that look upward for a repository must not find an outer one.
		if name := neighbour.Name(); name != filepath.Base(path) && name != ".git" {
			os.Symlink(filepath.Join(filepath.Dir(path), name), filepath.Join(filepath.Dir(mirror), name))
		}
	}
}

// Path returns where the side has an absolute path of the working tree. Other paths stay as they are.
func (s Side) Path(original string) string {
	if !s.repository.Holds(original) {
		return original
	}
	relative, _ := filepath.Rel(s.repository.Root, original)
	return filepath.Join(s.Root, relative)
}

// Name returns a path of the side as the user knows it: from the repository's root, with slashes.
func (s Side) Name(path string) string {
	for _, root := range []string{s.Root, s.repository.Root} {
		if relative, err := filepath.Rel(root, path); err == nil && filepath.IsLocal(relative) {
			return filepath.ToSlash(relative)
		}
	}
	if relative, err := filepath.Rel(s.Root, path); err == nil && within(s.folder, path) {
		return filepath.ToSlash(relative)
	}
	return filepath.ToSlash(path)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
