package checkout

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Export writes the files of commit, and of those submodules that are checked out, into dir.
//
// A file that git finds unchanged since the commit is copied from the working tree, so it has the
// same line ends there, and is the same pointer or content under Git LFS. Git writes the others.
// A file that a sparse checkout leaves out is left out here too.
func (r Repository) Export(ctx context.Context, commit, dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	gitDir, err := r.Git(ctx, "rev-parse", "--absolute-git-dir")
	if err != nil {
		return err
	}
	index := dir + ".solvebench-index"
	defer os.Remove(index)
	private := Repository{Root: dir, env: []string{"GIT_DIR=" + gitDir, "GIT_WORK_TREE=" + dir, "GIT_INDEX_FILE=" + index}}
	if _, err := private.Git(ctx, "read-tree", commit); err != nil {
		return err
	}
	entries, err := private.names(ctx, "ls-files", "--stage", "-z")
	if err != nil {
		return err
	}
	sparse, err := r.sparseFiles(ctx)
	if err != nil {
		return err
	}
	var wanted, plain []string
	for _, entry := range entries {
		details, name, _ := strings.Cut(entry, "\t")
		mode, object := strings.Fields(details)[0], strings.Fields(details)[1]
		if inner, checkedOut := r.submodule(name); mode == "160000" && checkedOut {
			if err := inner.Export(ctx, object, filepath.Join(dir, name)); err != nil {
				return fmt.Errorf("submodule %s: %w; run 'git fetch' in it", name, err)
			}
		} else if !sparse[name] {
			wanted = append(wanted, name)
			if info, err := os.Lstat(filepath.Join(r.Root, name)); err == nil && info.Mode().IsRegular() {
				plain = append(plain, name)
			}
		}
	}
	// The copies are compared with the commit after they are made, so an edit meanwhile does no harm.
	if err := copyFiles(ctx, r.Root, dir, plain); err != nil {
		return err
	}
	if _, err := private.Git(ctx, "update-index", "-q", "--ignore-missing", "--ignore-submodules", "--refresh"); err != nil {
		return err
	}
	_, err = private.gitWithInput(ctx, strings.Join(wanted, "\x00"), "checkout-index", "--force", "-z", "--stdin")
	return err
}

// sparseFiles returns the tracked files that a sparse checkout leaves out.
func (r Repository) sparseFiles(ctx context.Context) (map[string]bool, error) {
	entries, err := r.names(ctx, "ls-files", "-t", "-z")
	sparse := map[string]bool{}
	for _, entry := range entries {
		if name, skipped := strings.CutPrefix(entry, "S "); skipped && !isEntry(filepath.Join(r.Root, name)) {
			sparse[name] = true
		}
	}
	return sparse, err
}
