package checkout

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Ignored data is copied up to these limits, since //go:embed refuses a link even where a pattern
// matches it by accident. Past them, as with node_modules or a corpus, it is linked.
const (
	mostFilesInEntry = 2000
	mostBytesInEntry = 8 << 20
	mostBytesCopied  = 64 << 20
)

// ignoredEntry is a file or folder that git ignores.
type ignoredEntry struct {
	name  string
	small bool
}

// ignoredData lists what git ignores and holds no code, such as a downloaded corpus. No revision
// has its own, so both sides get the working tree's. Ignored code is generated from one revision,
// and would hide a change if the other were built with it.
func (r Repository) ignoredData(ctx context.Context) (entries []ignoredEntry, err error) {
	listed, err := r.Git(ctx, "ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z")
	var copied int64
	for name := range strings.SplitSeq(listed, "\x00") {
		if name == "" {
			continue
		}
		name = filepath.Clean(name)
		size, plain, holdsCode := measure(filepath.Join(r.Root, name))
		if holdsCode {
			continue
		}
		small := plain && size <= mostBytesInEntry && copied+size <= mostBytesCopied
		if entries = append(entries, ignoredEntry{name, small}); small {
			copied += size
		}
	}
	return entries, err
}

// measure tells whether a path is a modest number of plain files and folders, and their size.
func measure(path string) (size int64, plain, holdsCode bool) {
	visited := 0
	plain = true
	filepath.WalkDir(path, func(path string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		if visited++; err != nil || !info.IsDir() && !info.Mode().IsRegular() || visited == mostFilesInEntry {
			plain = false
		} else {
			size += info.Size()
		}
		holdsCode = slices.Contains([]string{".go", ".s", ".syso", ".work"}, filepath.Ext(path))
		if holdsCode || visited == mostFilesInEntry {
			return fs.SkipAll
		}
		return nil
	})
	return size, plain, holdsCode
}

// share gives the side an entry of the working tree, unless the commit has one of that name.
// What cannot be shared shows later as a difference between the sides.
func (s Side) share(entry ignoredEntry) {
	root, err := os.OpenRoot(s.Root) // so that no link can lead a write out of the copy
	if err != nil {
		return
	}
	defer root.Close()
	if _, err := root.Lstat(entry.name); err == nil || root.MkdirAll(filepath.Dir(entry.name), 0o777) != nil {
		return
	}
	original := filepath.Join(s.repository.Root, entry.name)
	info, err := os.Stat(original)
	switch {
	case err != nil || !entry.small:
		root.Symlink(original, entry.name)
	case info.IsDir():
		os.CopyFS(filepath.Join(s.Root, entry.name), os.DirFS(original))
	default:
		if data, err := os.ReadFile(original); err == nil {
			root.WriteFile(entry.name, data, info.Mode().Perm())
		}
	}
}
