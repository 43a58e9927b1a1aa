//go:build unix

package checkout

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/internal/base/testenv"
)

func checkOut(t *testing.T, repo testenv.Repository, base, head string, options Options) *Pair {
	t.Helper()
	pair, err := Repository{Root: repo.Root}.CheckOut(t.Context(), Revision{Commit: base}, Revision{Commit: head}, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pair.Close)
	return pair
}

func read(side *Side, name string) string {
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

func TestNothingWrittenInASideReachesTheUsersFiles(t *testing.T) {
	repo := testenv.NewRepository(t, `-- .gitignore --
corpus
-- a --
one
-- m_test.go --
filepath.Join("..", "beside", "file")
-- corpus/file --
ignored
-- ../beside/file --
neighbour
-- ../far/file --
linked
`)
	os.Symlink(filepath.Join(repo.Root, "corpus"), filepath.Join(repo.Root, "absolute"))
	os.Symlink("../far", filepath.Join(repo.Root, "outward"))
	repo.Commit()
	repo.Write("-- a --\ntwo\n")
	repo.Commit()
	repo.Write("-- a --\nthree\n")
	before := snapshot(filepath.Dir(repo.Root))
	for head, want := range map[string]string{"HEAD": "two\n", "": "three\n"} {
		pair := checkOut(t, repo, "HEAD~1", head, Options{})
		if read(pair.Base, "a") != "one\n" || read(pair.Head, "a") != want {
			t.Errorf("with the head %q, a side has the wrong files", head)
		}
		if len(pair.Base.Root) != len(pair.Head.Root) {
			t.Errorf("the paths %s and %s differ in length", pair.Base.Root, pair.Head.Root)
		}
		for _, side := range pair.Sides() {
			for name, want := range map[string]string{
				"corpus/file": "ignored\n", "absolute/file": "ignored\n", "../beside/file": "neighbour\n", "outward/file": "linked\n",
			} {
				if got := read(side, name); got != want {
					t.Errorf("%s holds %q, want %q", name, got, want)
				}
			}
			for _, name := range []string{"a", "corpus/file", "absolute/file", "../beside/file", "outward/file"} {
				os.WriteFile(side.Root+"/"+name, []byte("overwritten"), 0o666)
			}
		}
		if pair.Close(); exists(pair.Temp) {
			t.Errorf("%s is left", pair.Temp)
		}
	}
	if after := snapshot(filepath.Dir(repo.Root)); !slices.Equal(before, after) {
		t.Errorf("the user's files changed from\n%q to\n%q", before, after)
	}
}

func TestAnEditAfterTheStartChangesNoSide(t *testing.T) {
	repo := testenv.NewRepository(t, "-- a --\none\n")
	pair := checkOut(t, repo, "HEAD", "", Options{})
	repo.Write("-- a --\nedited\n")
	if read(pair.Base, "a") != "one\n" || read(pair.Head, "a") != "one\n" {
		t.Error("a side follows the working tree")
	}
}

func TestTheEnvironmentLeadsToTheSide(t *testing.T) {
	repo := testenv.NewRepository(t, "")
	t.Setenv("DATA", repo.Root+"/data:"+repo.Root+"-other")
	t.Setenv("GOCACHE", repo.Root+"/.cache")
	t.Setenv("GIT_DIR", repo.Root+"/.git")
	side := checkOut(t, repo, "HEAD", "", Options{}).Base
	env := side.Environ()
	for variable, want := range map[string]bool{
		"DATA=" + side.Root + "/data:" + repo.Root + "-other": true, "GOCACHE=" + repo.Root + "/.cache": true, "GIT_DIR=" + repo.Root + "/.git": false,
	} {
		if slices.Contains(env, variable) != want {
			t.Errorf("has %s: want %v", variable, want)
		}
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

func TestIgnoredFilesAreSharedUnlessBuiltOrTooLarge(t *testing.T) {
	repo := testenv.NewRepository(t, "-- .gitignore --\ncorpus\ngen*\n*.junk\nbin\n-- static/a --\n-- static/.junk --\n1\n-- corpus/big --\ndata\n"+
		"-- gen.go --\ncode\n-- gen/x.go --\ncode\n-- bin/tool --\n\x7fELF\n")
	os.Chmod(filepath.Join(repo.Root, "bin/tool"), 0o755)
	os.Truncate(filepath.Join(repo.Root, "corpus/big"), 2<<20)
	pair := checkOut(t, repo, "HEAD", "", Options{CopyLimit: 1 << 20})
	for name, want := range map[string][2]bool{
		"static/.junk": {true, true}, "gen.go": {false, true}, "gen/x.go": {false, true}, "bin/tool": {false, true}, "corpus": {false, false},
	} {
		if got := [2]bool{isEntry(filepath.Join(pair.Base.Root, name)), isEntry(filepath.Join(pair.Head.Root, name))}; got != want {
			t.Errorf("%s is in the base and the head: %v, want %v", name, got, want)
		}
	}
	if warning := pair.LeftOut(); !strings.Contains(warning, "corpus") || !strings.Contains(warning, "copy_limit") {
		t.Errorf("the warning is %q", warning)
	}
	if got := pair.Changes(); len(got) > 0 {
		t.Errorf("ignored files count as changes: %v", got)
	}
}

func TestPrepareMakesEachSidesOwnFiles(t *testing.T) {
	repo := testenv.NewRepository(t, "-- .gitignore --\nmade\n-- source --\nold\n")
	repo.Write("-- source --\nnew\n-- made --\nstale\n")
	pair := checkOut(t, repo, "HEAD", "", Options{Prepare: "cp source made"})
	if read(pair.Base, "made") != "old\n" || read(pair.Head, "made") != "new\n" {
		t.Errorf("the sides have %q and %q", read(pair.Base, "made"), read(pair.Head, "made"))
	}
	_, err := Repository{Root: repo.Root}.CheckOut(t.Context(), Revision{Commit: "HEAD"}, WorkingTree, Options{Prepare: "grep new source"})
	if failed, ok := errors.AsType[*PrepareError](err); !ok || failed.Revision.Commit != "HEAD" {
		t.Errorf("got %v, want a failure in the base", err)
	}
}

func TestASavedTreeServesAsTheBase(t *testing.T) {
	repo, saved := testenv.NewRepository(t, "-- a --\ncommitted\n"), t.TempDir()
	repo.Write("-- a --\nsaved\n")
	r := Repository{Root: repo.Root}
	if err := r.Save(t.Context(), saved); err != nil {
		t.Fatal(err)
	}
	repo.Write("-- a --\nedited\n")
	pair, err := r.CheckOut(t.Context(), Revision{Saved: saved}, WorkingTree, Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer pair.Close()
	if read(pair.Base, "a") != "saved\n" || read(pair.Head, "a") != "edited\n" {
		t.Errorf("the sides have %q and %q", read(pair.Base, "a"), read(pair.Head, "a"))
	}
}

func TestChanges(t *testing.T) {
	repo := testenv.NewRepository(t, "-- same --\n1\n-- d/edited --\n1\n-- gone/file --\n1\n-- kind --\n1\n")
	repo.Git("config", "core.autocrlf", "true") // under which git would write "same" with other line ends
	os.Symlink("same", filepath.Join(repo.Root, "kept-link"))
	os.Symlink("same", filepath.Join(repo.Root, "link"))
	repo.Commit()
	repo.Git("rm", "-r", "gone", "kind", "link")
	repo.Write("-- d/edited --\n2\n-- d/new --\n-- kind/x --\n")
	os.Symlink("d/edited", filepath.Join(repo.Root, "link"))
	want := []string{"d/edited", "d/new", "gone/file", "kind", "kind/x", "link"}
	if got := checkOut(t, repo, "HEAD", "", Options{}).Changes(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
