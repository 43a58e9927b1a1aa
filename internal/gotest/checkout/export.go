package checkout

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Export writes the files of commit, and of those submodules that are checked out, into dir.
//
// A file that git finds unchanged since the commit is copied from the working tree, so it has the
// same line ends there, and needs no download. Git writes the others.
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
	sparse, err := r.sparseFiles(ctx, private, gitDir)
	if err != nil {
		return err
	}
	if len(sparse) > 0 { // git would not write a file that the patterns have marked, though the working tree may have it
		if _, err := private.Git(ctx, "read-tree", commit); err != nil {
			return err
		}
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
	return r.writeChanged(ctx, private, wanted)
}

// writeChanged has git write those of the named files that the copy lacks, or has in another version.
// A file of Git LFS gets its content only where the working tree has content, and not a pointer.
func (r Repository) writeChanged(ctx context.Context, copied Repository, names []string) error {
	large, err := r.names(ctx, "ls-files", "-z", "--", ":(attr:filter=lfs)")
	if err != nil {
		return err
	}
	hasContent := func(name string) bool {
		path := filepath.Join(r.Root, name)
		return exists(path) && !isLFSPointer(path)
	}
	usesContent := slices.ContainsFunc(large, hasContent)
	pointers := map[string]bool{}
	for _, name := range large {
		pointers[name] = isLFSPointer(filepath.Join(r.Root, name))
	}
	write := func(names []string, skipSmudge string) error {
		copied.env = append(copied.env, "GIT_LFS_SKIP_SMUDGE="+skipSmudge)
		_, err := copied.gitWithInput(ctx, strings.Join(names, "\x00"), "checkout-index", "--force", "-z", "--stdin")
		return err
	}
	if len(large) > 0 && !usesContent {
		return write(names, "1")
	}
	if usesContent { // the user's own filter may skip every download
		copied.config = []string{"filter.lfs.process=git-lfs filter-process", "filter.lfs.required=true"}
	}
	return cmp.Or(
		write(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !pointers[name] }), "1"),
		write(slices.DeleteFunc(names, func(name string) bool { return pointers[name] }), "0"),
	)
}

func isLFSPointer(path string) bool {
	const start, largest = "version https://git-lfs.", 1024
	if info, err := os.Stat(path); err != nil || info.Size() > largest {
		return false
	}
	text, _ := os.ReadFile(path)
	return strings.HasPrefix(string(text), start)
}

// sparseFiles returns the files that a sparse checkout leaves out: those of the working tree's own
// index, and those that only the index of the copy has.
func (r Repository) sparseFiles(ctx context.Context, copied Repository, gitDir string) (map[string]bool, error) {
	sparse := map[string]bool{}
	addSkipped := func(index Repository) error {
		entries, err := index.names(ctx, "ls-files", "-t", "-z")
		for _, entry := range entries {
			if name, skipped := strings.CutPrefix(entry, "S "); skipped && !isEntry(filepath.Join(r.Root, name)) {
				sparse[name] = true
			}
		}
		return err
	}
	if err := addSkipped(r); err != nil || len(sparse) == 0 || !exists(filepath.Join(gitDir, "info", "sparse-checkout")) {
		return sparse, err
	}
	copied.config = []string{"core.sparseCheckout=true"}
	if _, err := copied.Git(ctx, "sparse-checkout", "reapply"); err != nil {
		return nil, err
	}
	return sparse, addSkipped(copied)
}
