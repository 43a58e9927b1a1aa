//go:build unix

package checkout

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/solvebench/internal/regress/gate/repotest"
)

func checkOut(t *testing.T, repo repotest.Repository, base, head string) *Pair {
	t.Helper()
	pair, err := Repository{Root: repo.Root}.CheckOut(t.Context(), base, head)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pair.Close)
	return pair
}

func read(side Side, name string) string {
	text, _ := os.ReadFile(side.Root + "/" + name)
	return string(text)
}

func snapshot(dir string) (files []string) {
	filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		info, _ := entry.Info()
		files = append(files, fmt.Sprint(path, info.Size(), info.ModTime()))
		return nil
	})
	return files
}

func TestTwoCommitsLeaveTheRepositoryAlone(t *testing.T) {
	repo := repotest.New(t, "-- a --\none\n-- ../beside --\nneighbour\n")
	repo.Write("-- a --\ntwo\n")
	repo.Commit()
	repo.Write("-- a --\nthree\n")
	before := snapshot(filepath.Dir(repo.Root))
	for head, want := range map[string]string{"HEAD": "two\n", WorkingTree: "three\n"} {
		pair := checkOut(t, repo, "HEAD~1", head)
		if read(pair.Base, "a") != "one\n" || read(pair.Head, "a") != want || read(pair.Base, "../beside") != "neighbour\n" {
			t.Errorf("with the head %q, a side has the wrong files", head)
		}
		if len(pair.Base.Root) != len(pair.Head.Root) {
			t.Errorf("the paths %s and %s differ in length", pair.Base.Root, pair.Head.Root)
		}
		if pair.Close(); exists(pair.Temp) {
			t.Errorf("%s is left", pair.Temp)
		}
	}
	if after := snapshot(filepath.Dir(repo.Root)); !slices.Equal(before, after) {
		t.Errorf("the repository changed from\n%q to\n%q", before, after)
	}
}

func TestFolderIsStableButNeverShared(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	first, release, _ := claimFolder("r")
	second, releaseSecond, _ := claimFolder("r")
	release()
	releaseSecond()
	// A killed run leaves its files, and a lock that nobody holds.
	os.Mkdir(first, 0o700)
	os.WriteFile(filepath.Join(first, lockName), nil, 0o600)
	os.WriteFile(filepath.Join(first, "stale"), nil, 0o600)
	again, release, err := claimFolder("r")
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	if first == second || again != first || exists(filepath.Join(again, "stale")) {
		t.Errorf("got %s and %s at once, and later %s", first, second, again)
	}
}

func TestIgnoredDataIsSharedAndIgnoredCodeIsNot(t *testing.T) {
	repo := repotest.New(t, "-- .gitignore --\ncorpus\ngen*\n*.junk\n-- static/a --\n-- static/.junk --\n1\n-- static/cache.junk/b --\n-- corpus/big --\ndata\n-- gen.go --\ncode\n-- gen/x.go --\ncode\n")
	os.Truncate(filepath.Join(repo.Root, "corpus/big"), mostBytesInEntry+1)
	pair := checkOut(t, repo, "HEAD", WorkingTree)
	// An embed pattern such as static/* would fail on a link.
	for name, want := range map[string]fs.FileMode{"corpus": fs.ModeSymlink, "static/.junk": 0, "static/cache.junk": fs.ModeDir} {
		if info, err := os.Lstat(filepath.Join(pair.Base.Root, name)); err != nil || info.Mode().Type() != want {
			t.Errorf("the base's %s is %v, %v", name, info, err)
		}
	}
	if got, want := pair.Changes(), []Change{{"gen", Added}, {"gen.go", Added}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestChanges(t *testing.T) {
	repo := repotest.New(t, "-- same --\n1\n-- d/edited --\n1\n-- gone/file --\n1\n-- kind --\n1\n")
	os.Symlink("same", filepath.Join(repo.Root, "kept-link"))
	os.Symlink("same", filepath.Join(repo.Root, "link"))
	repo.Commit()
	repo.Git("rm", "-r", "gone", "kind", "link")
	repo.Write("-- d/edited --\n2\n-- d/new --\n-- kind/x --\n")
	os.Symlink("d/edited", filepath.Join(repo.Root, "link"))
	want := []Change{{"d/edited", Edited}, {"d/new", Added}, {"gone", Removed}, {"gone/file", Removed}, {"kind", Other}, {"link", Other}}
	if got := checkOut(t, repo, "HEAD", WorkingTree).Changes(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
