package checkout

import (
	"bytes"
	"cmp"
	"context"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	noLimit = math.MaxInt64
	// leastFileCost is what any file counts towards a limit, as creating it takes as long as copying so many bytes.
	leastFileCost = 32 << 10
)

// Ignored sorts the files that git ignores. Names are from the repository's root, with slashes.
type Ignored struct {
	// Shared is data, such as a downloaded corpus. No commit has its own, so each side gets a copy.
	Shared []string
	// Built is generated code and compiled programs. They were made from the working tree, and would
	// hide a change if another revision used them, so only the working tree's side has them.
	Built []string
	// TooLarge are the files and folders that no side has.
	TooLarge []string
}

// inventory is the files of the working tree.
type inventory struct {
	own     []string // tracked, or new and not ignored
	ignored Ignored
}

// inventory lists the working tree. It takes ignored files up to limit bytes, the smallest entries first.
func (r Repository) inventory(ctx context.Context, limit int64) (inventory, error) {
	own, ignored, err := r.listFiles(ctx)
	type entry struct {
		name  string
		files []string
		cost  int64
	}
	var entries []entry
	for _, name := range ignored {
		files, cost := filesBelow(r.Root, name, limit)
		entries = append(entries, entry{name, files, cost})
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.cost, b.cost) })
	found := inventory{own: own}
	for _, e := range entries {
		if limit -= e.cost; limit < 0 {
			found.ignored.TooLarge = append(found.ignored.TooLarge, e.name)
			continue
		}
		holdsCode := slices.ContainsFunc(e.files, isCode) // then the rest of the folder belongs with that code
		for _, file := range e.files {
			if holdsCode || isProgram(filepath.Join(r.Root, file)) {
				found.ignored.Built = append(found.ignored.Built, file)
			} else {
				found.ignored.Shared = append(found.ignored.Shared, file)
			}
		}
	}
	return found, err
}

// listFiles returns the files that git does not ignore, and the files and folders that it does.
// It goes into submodules. Without git, nothing says which files matter, so all count as ignored.
func (r Repository) listFiles(ctx context.Context) (own, ignored []string, err error) {
	if r.withoutGit {
		entries, err := os.ReadDir(r.Root)
		for _, entry := range entries {
			ignored = append(ignored, entry.Name())
		}
		return nil, ignored, err
	}
	listed, err := r.names(ctx, "ls-files", "-z", "--exclude-standard", "--cached", "--others")
	if err != nil {
		return nil, nil, err
	}
	for _, name := range slices.Compact(listed) { // a file with a conflict is listed once for each version
		inner, isSubmodule := r.submodule(name)
		if !isSubmodule {
			own = append(own, name)
			continue
		}
		innerOwn, innerIgnored, err := inner.listFiles(ctx)
		if err != nil {
			return nil, nil, err
		}
		own, ignored = append(own, prefixed(name, innerOwn)...), append(ignored, prefixed(name, innerIgnored)...)
	}
	listed, err = r.names(ctx, "ls-files", "-z", "--exclude-standard", "--others", "--ignored", "--directory")
	for _, name := range listed {
		// Git lists a folder that holds only ignored files, and then each of those.
		if len(ignored) == 0 || !strings.HasPrefix(name, ignored[len(ignored)-1]+"/") {
			ignored = append(ignored, name)
		}
	}
	return own, ignored, err
}

func prefixed(dir string, names []string) []string {
	for i, name := range names {
		names[i] = path.Join(dir, name)
	}
	return names
}

// filesBelow lists the files, links and folders at a name below root, with what copying them
// costs in bytes. It stops once that is over the limit, and passes over what it may not read.
func filesBelow(root, name string, limit int64) (files []string, cost int64) {
	filepath.WalkDir(filepath.Join(root, name), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil
		}
		if entry.Name() == ".git" {
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		if info, err := entry.Info(); err == nil {
			relative, _ := filepath.Rel(root, path)
			files, cost = append(files, filepath.ToSlash(relative)), cost+max(info.Size(), leastFileCost)
		}
		if cost > limit {
			return fs.SkipAll
		}
		return nil
	})
	return files, cost
}

// isCode reports whether the go command could compile a file.
func isCode(name string) bool {
	return slices.Contains([]string{".go", ".s", ".syso", ".work"}, path.Ext(name)) && !slices.Contains(strings.Split(name, "/"), "testdata")
}

// isProgram reports whether a file is a compiled program or library.
func isProgram(path string) bool {
	if slices.Contains([]string{".a", ".o", ".so", ".dylib", ".dll", ".exe", ".wasm"}, filepath.Ext(path)) {
		return true
	}
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Mode()&0o111 == 0 {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	const elf, machO, universal = "\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"
	magic := make([]byte, len(elf))
	file.Read(magic)
	return slices.ContainsFunc([]string{elf, machO, universal}, func(known string) bool { return bytes.Equal(magic, []byte(known)) })
}
