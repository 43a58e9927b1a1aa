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
	Root       string
	env        []string // for git, where it would not find the repository from Root
	config     []string // further settings for git, each as KEY=VALUE
	withoutGit bool
}

// Open finds the repository that holds dir.
func Open(ctx context.Context, dir string) (Repository, error) {
	r := Repository{Root: dir}
	// A hook gets GIT_DIR alone, under which git would take any folder for the root.
	if gitDir, workTree := os.Getenv("GIT_DIR"), os.Getenv("GIT_WORK_TREE"); gitDir != "" && filepath.IsAbs(workTree) {
		gitDir, _ = filepath.Abs(gitDir)
		r.env = []string{"GIT_DIR=" + gitDir, "GIT_WORK_TREE=" + workTree}
	}
	root, err := r.Git(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return Repository{}, fmt.Errorf("this needs git and a git working tree: %w", err)
	}
	r.Root, err = filepath.EvalSymlinks(root)
	return r, err
}

// Folder returns a working tree that git does not manage. It serves only [Repository.Copy].
func Folder(root string) Repository { return Repository{Root: root, withoutGit: true} }

// submodule returns the repository that is checked out at a name, if there is one.
func (r Repository) submodule(name string) (Repository, bool) {
	root := filepath.Join(r.Root, name)
	info, err := os.Lstat(root)
	gitDir := filepath.Join(root, ".git")
	return Repository{Root: root, env: []string{"GIT_DIR=" + gitDir}}, err == nil && info.IsDir() && exists(gitDir)
}

// Ignores reports whether git ignores an absolute path.
func (r Repository) Ignores(ctx context.Context, path string) bool {
	_, err := r.Git(ctx, "check-ignore", "--quiet", "--", path)
	return err == nil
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

// Holds reports whether an absolute path lies in the working tree.
func (r Repository) Holds(path string) bool { return within(r.Root, path) }

func (r Repository) explain(ctx context.Context, problem, remedy string) error {
	if r.IsShallow(ctx) {
		return errors.New(problem + "; the clone is shallow: run " +
			"\"git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'\", " +
			"or set 'fetch-depth: 0' on actions/checkout")
	}
	return errors.New(problem + "; " + remedy)
}

// Git runs a git command that only reads, and returns what it prints without the last line end.
func (r Repository) Git(ctx context.Context, args ...string) (string, error) {
	return r.gitWithInput(ctx, "", args...)
}

func (r Repository) gitWithInput(ctx context.Context, input string, args ...string) (string, error) {
	// The opposite settings would make git write to the repository, run the user's hooks, or skip files.
	config := []string{"core.splitIndex=false", "core.fsmonitor=false", "core.sparseCheckout=false",
		"core.hooksPath=" + os.DevNull, "core.longpaths=true", "core.ignoreStat=false"}
	var flags []string
	for _, setting := range append(config, r.config...) {
		flags = append(flags, "-c", setting)
	}
	cmd := exec.Command("git", append(flags, args...)...)
	var stdout, stderr bytes.Buffer
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = r.Root, strings.NewReader(input), &stdout, &stderr
	cmd.Env = slices.Concat(environWithoutGit(), []string{"GIT_OPTIONAL_LOCKS=0"}, r.env)
	if err := proc.Run(ctx, cmd); err != nil {
		if stderr.Len() > 0 {
			err = errors.New(strings.TrimSpace(stderr.String()))
		}
		return "", fmt.Errorf("git %s: %w", args[0], err)
	}
	return strings.TrimRight(stdout.String(), "\r\n"), nil
}

// names runs a git command that ends each line with a zero byte, and returns the lines.
func (r Repository) names(ctx context.Context, args ...string) ([]string, error) {
	listed, err := r.Git(ctx, args...)
	names := strings.FieldsFunc(listed, func(r rune) bool { return r == 0 })
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, "/")
	}
	return names, err
}

// environWithoutGit returns the environment, less what git gives a hook to find its repository by.
func environWithoutGit() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"}, name)
	})
}

// IsShallow reports whether the clone lacks the older commits.
func (r Repository) IsShallow(ctx context.Context) bool {
	shallow, _ := r.Git(ctx, "rev-parse", "--is-shallow-repository")
	return shallow == "true"
}
