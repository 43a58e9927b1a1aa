package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// Repository is a git working tree that ends with the test.
type Repository struct {
	Root string
	t    testing.TB
}

// NewRepository commits the files of a txtar archive. A name that starts with ../ lies beside the repository.
func NewRepository(t testing.TB, archive string) Repository {
	t.Helper()
	temp, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	r := Repository{filepath.Join(temp, "repo"), t}
	r.Write("-- go.mod --\nmodule example.com/m\n\ngo 1.24\n")
	r.Write(archive)
	r.Git("init")
	r.Commit()
	return r
}

// Write adds or replaces the files of a txtar archive.
func (r Repository) Write(archive string) {
	r.t.Helper()
	for _, file := range txtar.Parse([]byte(archive)).Files {
		path := filepath.Join(r.Root, file.Name)
		r.must(os.MkdirAll(filepath.Dir(path), 0o777))
		r.must(os.WriteFile(path, file.Data, 0o666))
	}
}

// Replace edits a file, which must hold old.
func (r Repository) Replace(name, old, replacement string) {
	r.t.Helper()
	path := filepath.Join(r.Root, name)
	text, err := os.ReadFile(path)
	r.must(err)
	if !strings.Contains(string(text), old) {
		r.t.Fatalf("%s does not hold %q", name, old)
	}
	r.must(os.WriteFile(path, []byte(strings.Replace(string(text), old, replacement, 1)), 0o666))
}

// Commit commits all files, and returns the commit.
func (r Repository) Commit() string {
	r.t.Helper()
	r.Git("add", "--all")
	r.Git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--allow-empty", "--message=test")
	return r.Git("rev-parse", "HEAD")
}

// Git returns what a git command prints.
func (r Repository) Git(args ...string) string {
	r.t.Helper()
	cmd := exec.Command("git", args...)
	cmd.Dir = r.Root
	cmd.Env = append(cmd.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %s: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (r Repository) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}
