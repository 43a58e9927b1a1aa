// Package checkout copies a past revision out of a git repository. It writes nothing to the
// repository, so there is nothing to undo after a crash.
package checkout

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/proc"
)

// Repository is a git working tree.
type Repository struct {
	Root string
	env  []string
}

// Open finds the repository that holds dir.
func Open(ctx context.Context, dir string) (Repository, error) {
	root, err := Repository{Root: dir}.git(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return Repository{}, fmt.Errorf("the gate needs git and a git working tree: %w", err)
	}
	root, err = filepath.EvalSymlinks(root)
	return Repository{Root: root}, err
}

// MergeBase returns the commit at which HEAD left rev.
func (r Repository) MergeBase(ctx context.Context, rev string) (string, error) {
	commit, err := r.git(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	if err != nil {
		return "", r.explain(ctx, fmt.Sprintf("no revision %q in this clone", rev),
			"check the name, or get it with 'git fetch'")
	}
	base, err := r.git(ctx, "merge-base", "HEAD", commit)
	if err != nil {
		return "", r.explain(ctx, fmt.Sprintf("HEAD and %q have no commit in common", rev),
			"give --base a revision that HEAD grew from")
	}
	return base, nil
}

func (r Repository) explain(ctx context.Context, problem, remedy string) error {
	if shallow, _ := r.git(ctx, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		return errors.New(problem + "; the clone is shallow: run " +
			"\"git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'\", " +
			"or set 'fetch-depth: 0' on actions/checkout")
	}
	return errors.New(problem + "; " + remedy)
}

// Export writes the files of commit, and of those submodules that are checked out, into dir.
// Unlike `git archive` it keeps files marked export-ignore, as test data often is.
func (r Repository) Export(ctx context.Context, commit, dir string) error {
	index := dir + ".solvebench-index"
	defer os.Remove(index)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	private := Repository{r.Root, append(slices.Clone(r.env), "GIT_INDEX_FILE="+index)}
	if _, err := private.git(ctx, "read-tree", commit); err != nil {
		return err
	}
	if _, err := private.git(ctx, "checkout-index", "--all", "--prefix="+filepath.ToSlash(dir)+"/"); err != nil {
		return err
	}
	entries, err := private.git(ctx, "ls-files", "--stage", "-z")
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

func (r Repository) git(ctx context.Context, args ...string) (string, error) {
	// These settings would make git write to the repository, run the user's hooks, or skip files.
	cmd := exec.Command("git", append([]string{
		"-c", "core.splitIndex=false", "-c", "core.fsmonitor=false", "-c", "core.sparseCheckout=false",
		"-c", "core.hooksPath=" + os.DevNull,
	}, args...)...)
	var stdout, stderr bytes.Buffer
	cmd.Dir, cmd.Stdout, cmd.Stderr = r.Root, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), r.env...)
	if err := proc.Run(ctx, cmd); err != nil {
		if stderr.Len() > 0 {
			err = errors.New(strings.TrimSpace(stderr.String()))
		}
		return "", fmt.Errorf("git %s: %w", args[0], err)
	}
	return strings.TrimRight(stdout.String(), "\r\n"), nil
}
