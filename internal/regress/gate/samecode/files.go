package samecode

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/solvebench/internal/regress/gate/checkout"
)

// Files watches the base's copy of each file that differs between the sides. It sets the file's
// access time far back, so that the next read by any process moves it, also on a file system that
// is mounted with relatime. Unlike the log of `go test`, this sees initialisers, C and child processes.
type Files struct {
	root    string // of the base
	changes []checkout.Change
	// watched holds the changes behind each watched path. Listing a folder shows what it gained or lost.
	watched map[string][]string
	working bool // whether the file system records reads

	mu    sync.Mutex
	reads []string // the changes met, in order
}

// longAgo is the access time of a file that has not been read since it was last looked at.
var longAgo = time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC)

// Watch compares the files of the two sides. It touches only the base's own copy.
func Watch(pair *checkout.Pair) *Files {
	f := &Files{root: pair.Base.Root, changes: pair.Changes(), watched: map[string][]string{}, working: recordsReads(pair.Temp)}
	for _, change := range f.changes {
		if change.Kind == checkout.Edited || change.Kind == checkout.Removed {
			f.watched[change.Name] = append(f.watched[change.Name], change.Name)
		}
		if dir := path.Dir(change.Name); change.Kind != checkout.Edited {
			f.watched[dir] = append(f.watched[dir], change.Name)
		}
	}
	return f
}

func recordsReads(dir string) bool {
	path := filepath.Join(dir, "access-time")
	defer os.Remove(path)
	if os.WriteFile(path, []byte{0}, 0o666) != nil || os.Chtimes(path, longAgo, time.Time{}) != nil || wasRead(path) {
		return false
	}
	os.ReadFile(path)
	return wasRead(path)
}

// Changes lists what differs.
func (f *Files) Changes() []checkout.Change { return f.changes }

// mark returns the present moment, for readSince.
func (f *Files) mark() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.collect()
	return len(f.reads)
}

// readSince returns the changes that any process has met since the mark.
func (f *Files) readSince(mark int) []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.collect()
	return slices.Compact(slices.Sorted(slices.Values(f.reads[mark:])))
}

func (f *Files) collect() {
	if !f.working {
		return
	}
	for name, changes := range f.watched {
		if path := filepath.Join(f.root, name); wasRead(path) {
			os.Chtimes(path, longAgo, time.Time{}) // if this fails, the file goes on counting as read
			f.reads = append(f.reads, changes...)
		}
	}
}

func (f *Files) nameOf(basePath string) string {
	relative, _ := filepath.Rel(f.root, basePath)
	return filepath.ToSlash(relative)
}

// mayBeData tells whether a file is of a kind that benchmarks read. Source and documents seldom are.
func mayBeData(name string) bool {
	return inTestData(name) || !slices.Contains([]string{".go", ".md", ".s", ".mod", ".sum"}, path.Ext(name))
}

func inTestData(name string) bool { return slices.Contains(strings.Split(name, "/"), "testdata") }

// mayBeDataOf tells whether a file lies where the benchmarks of the package in dir would keep data.
func mayBeDataOf(dir, name string) bool {
	relative, inside := below(dir, name)
	return inTestData(name) || inside && mayBeData(name) && !strings.HasPrefix(relative, ".")
}

// hasDataOf tells whether a file that looks like data of the package in dir differs.
func (f *Files) hasDataOf(dir string) bool {
	return slices.ContainsFunc(f.changes, func(change checkout.Change) bool { return mayBeDataOf(dir, change.Name) })
}

// blind tells whether data differs on a system that cannot show who reads it.
func (f *Files) blind() bool {
	return !f.working && slices.ContainsFunc(f.changes, func(change checkout.Change) bool { return mayBeData(change.Name) })
}

// mayEscapeWatch tells whether a benchmark of the package in dir could depend on a difference that
// no access time shows. The base has nothing to watch for a new file that is opened by its name.
func (f *Files) mayEscapeWatch(dir, binary string) bool {
	if !f.working {
		return len(f.changes) > 0
	}
	text := sync.OnceValue(func() []byte {
		text, _ := os.ReadFile(binary)
		return text
	})
	return slices.ContainsFunc(f.changes, func(change checkout.Change) bool {
		unwatched := change.Kind == checkout.Added || change.Kind == checkout.Other
		return unwatched && mayBeData(change.Name) &&
			(mayBeDataOf(dir, change.Name) || bytes.Contains(text(), []byte(path.Base(change.Name))))
	})
}
