package checkout

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Export writes the files of commit, and of those submodules that are checked out, into dir.
// Unlike `git archive` it keeps files marked export-ignore, as test data often is.
func (r Repository) Export(ctx context.Context, commit, dir string) error {
	index := dir + ".solvebench-index"
	defer os.Remove(index)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	private := Repository{r.Root, append(slices.Clone(r.env), "GIT_INDEX_FILE="+index)}
	if _, err := private.Git(ctx, "read-tree", commit); err != nil {
		return err
	}
	if _, err := private.Git(ctx, "checkout-index", "--all", "--prefix="+filepath.ToSlash(dir)+"/"); err != nil {
		return err
	}
	entries, err := private.Git(ctx, "ls-files", "--stage", "-z")
	if err != nil {
		return err
	}
	for entry := range strings.SplitSeq(entries, "\x00") {
		if link, isSubmodule := strings.CutPrefix(entry, "160000 "); isSubmodule {
			pinned, _, _ := strings.Cut(link, " ")
			_, path, _ := strings.Cut(link, "\t")
			if err := r.exportSubmodule(ctx, path, pinned, dir); err != nil {
				return fmt.Errorf("submodule %s: %w; run 'git fetch' in it", path, err)
			}
		}
	}
	return nil
}

func (r Repository) exportSubmodule(ctx context.Context, path, commit, dir string) error {
	root := filepath.Join(r.Root, path)
	gitDir := filepath.Join(root, ".git")
	if _, err := os.Stat(gitDir); err != nil {
		return nil
	}
	return Repository{root, []string{"GIT_DIR=" + gitDir}}.Export(ctx, commit, filepath.Join(dir, path))
}
