package checkout

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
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
	root, err := Repository{Root: dir}.Git(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return Repository{}, fmt.Errorf("the gate needs git and a git working tree: %w", err)
	}
	root, err = filepath.EvalSymlinks(root)
	return Repository{Root: root}, err
}

// Resolve returns the commit that rev names.
func (r Repository) Resolve(ctx context.Context, rev string) (string, error) {
	commit, err := r.Git(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	if err != nil {
		return "", r.explain(ctx, fmt.Sprintf("no revision %q in this clone", rev),
			"check the name, or get it with 'git fetch'")
	}
	return commit, nil
}

// MergeBase returns the commit at which the revision head left the revision base.
func (r Repository) MergeBase(ctx context.Context, base, head string) (string, error) {
	from, err := r.Resolve(ctx, base)
	if err != nil {
		return "", err
	}
	to, err := r.Resolve(ctx, head)
	if err != nil {
		return "", err
	}
	common, err := r.Git(ctx, "merge-base", to, from)
	if err != nil {
		return "", r.explain(ctx, fmt.Sprintf("%s and %q have no commit in common", head, base),
			fmt.Sprintf("give --base a revision that %s grew from", head))
	}
	return common, nil
}

// Holds tells whether an absolute path lies in the working tree.
func (r Repository) Holds(path string) bool { return within(r.Root, path) }

func within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

func (r Repository) explain(ctx context.Context, problem, remedy string) error {
	if shallow, _ := r.Git(ctx, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		return errors.New(problem + "; the clone is shallow: run " +
			"\"git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'\", " +
			"or set 'fetch-depth: 0' on actions/checkout")
	}
	return errors.New(problem + "; " + remedy)
}

// Git runs a git command that only reads, and returns what it prints without the last line end.
func (r Repository) Git(ctx context.Context, args ...string) (string, error) {
	// These settings would make git write to the repository, run the user's hooks, or skip files.
	cmd := exec.Command("git", append([]string{
		"-c", "core.splitIndex=false", "-c", "core.fsmonitor=false", "-c", "core.sparseCheckout=false",
		"-c", "core.hooksPath=" + os.DevNull,
	}, args...)...)
	var stdout, stderr bytes.Buffer
	cmd.Dir, cmd.Stdout, cmd.Stderr = r.Root, &stdout, &stderr
	cmd.Env = append(append(cmd.Environ(), "GIT_OPTIONAL_LOCKS=0"), r.env...)
	if err := proc.Run(ctx, cmd); err != nil {
		if stderr.Len() > 0 {
			err = errors.New(strings.TrimSpace(stderr.String()))
		}
		return "", fmt.Errorf("git %s: %w", args[0], err)
	}
	return strings.TrimRight(stdout.String(), "\r\n"), nil
}
