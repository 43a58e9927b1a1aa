package files

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func expectFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
	}
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func symlink(t *testing.T, target, link string) {
	if err := os.Symlink(target, link); err != nil {
		t.Skip("no symbolic links here:", err)
	}
}

func TestSaveCreatesReplacesAndLeavesNothingElse(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "run.txt")
	for _, text := range []string{"first", "2nd"} {
		must(t, CheckOutputs(nil, path), Save(t.Context(), path, []byte(text)))
		expectFile(t, path, text)
		if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
			t.Errorf("the folder holds %d files", len(entries))
		}
	}
	must(t, Append(t.Context(), path, []byte("+")))
	expectFile(t, path, "2nd+")
}

func TestCheckingCreatesNothing(t *testing.T) {
	dir := t.TempDir()
	must(t, CheckOutputs(nil, filepath.Join(dir, "a", "b", "run.txt"), ""))
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		t.Errorf("it left %s", entries[0].Name())
	}
}

func TestSaveKeepsLinkAndPermissions(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("target", nil, 0o600))
	symlink(t, "target", "link")
	must(t, Save(t.Context(), "link", []byte("new")))
	expectFile(t, "target", "new")
	if info, _ := os.Stat("target"); info.Mode().Perm() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestSaveFollowsALinkWhoseTargetIsNotThereYet(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("sub", 0o777))
	symlink(t, "../second", "sub/first")
	symlink(t, "target", "second")
	must(t, Save(t.Context(), "sub/first", []byte("new")))
	expectFile(t, "target", "new")
	if _, err := os.Readlink("sub/first"); err != nil {
		t.Error("the link was replaced")
	}
}

func TestPlacesThatCannotHoldAFileAreRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("plain", nil, 0o666))
	expectError(t, CheckOutputs(nil, "."), "it is a folder")
	expectError(t, CheckOutputs(nil, "new/"), "it is a folder")
	expectError(t, CheckOutputs(nil, "plain/sub/run.txt"), "cannot write plain/sub/run.txt")
	symlink(t, "loop", "loop")
	expectError(t, CheckOutputs(nil, "loop"), "cannot write loop")
}

func TestAnOutputIsNeverAnInputByAnyPath(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("row.txt", nil, 0o666), os.Link("row.txt", "hard"), os.Mkdir("sub", 0o777))
	symlink(t, "row.txt", "soft")
	absolute, _ := filepath.Abs("row.txt")
	for _, output := range []string{"row.txt", "./row.txt", "sub/../row.txt", absolute, "hard", "soft"} {
		expectError(t, CheckOutputs([]string{"", "absent", "row.txt"}, output), "this command reads that file, as row.txt")
	}
	redirect(t, &os.Stdin, "row.txt", os.O_RDONLY)
	expectError(t, CheckOutputs([]string{"-"}, "soft"), "as stdin")
}

func TestTwoOutputsAreNeverOneFile(t *testing.T) {
	t.Chdir(t.TempDir())
	symlink(t, ".", "here")
	expectError(t, CheckOutputs(nil, "new/base.txt", "here/new/base.txt"), "another output of this command, new/base.txt")
	expectError(t, CheckOutputs(nil, "-", "-"), "another output")
	must(t, CheckOutputs([]string{os.DevNull}, os.DevNull, os.DevNull, "a", "b"))
}

func TestOurOwnStdoutIsAddedTo(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("log", []byte("old "), 0o666))
	redirect(t, &os.Stdout, "log", os.O_WRONLY|os.O_APPEND)
	must(t, Save(t.Context(), "-", []byte("dash ")), Save(t.Context(), "log", []byte("name")))
	expectFile(t, "log", "old dash name")
	if _, err := os.Stat("-"); err == nil || !IsStream("-") || IsStream("other") {
		t.Error("- is not taken as the only stream")
	}
}

func redirect(t *testing.T, standard **os.File, path string, flag int) {
	file, err := os.OpenFile(path, flag, 0)
	must(t, err)
	before := *standard
	*standard = file
	t.Cleanup(func() {
		*standard = before
		file.Close()
	})
}
