package files

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWriteCreatesReplacesAndLeavesNothingElse(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "run.txt")
	for _, text := range []string{"first", "2nd"} {
		if err := CheckWritable(path); err != nil {
			t.Fatal(err)
		}
		if err := Write(path, []byte(text)); err != nil {
			t.Fatal(err)
		}
		got, _ := os.ReadFile(path)
		entries, _ := os.ReadDir(filepath.Dir(path))
		if string(got) != text || len(entries) != 1 {
			t.Errorf("file holds %q among %d files, want %q alone", got, len(entries), text)
		}
	}
}

func TestWriteKeepsLinkAndPermissions(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	os.WriteFile(target, nil, 0o600)
	if err := os.Symlink(target, link); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	if err := Write(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	got, _ := os.ReadFile(target)
	if info, _ := os.Stat(target); string(got) != "new" || info.Mode().Perm() != 0o600 {
		t.Errorf("target holds %q with mode %v", got, info.Mode())
	}
}

func TestFolderIsRefused(t *testing.T) {
	if err := CheckWritable(t.TempDir()); err == nil || !strings.Contains(err.Error(), "it is a folder") {
		t.Errorf("got %v", err)
	}
}
