package samecode

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/solvebench/internal/gotest/checkout"
)

// Files watches the base's copy of each file that differs between the sides. It sets the file's
// access time far back, so that the next read by any process moves it, also on a file system that
// is mounted with relatime. Unlike the log of `go test`, this sees initialisers, C and child processes.
type Files struct {
	root      string // of the base
	headRoot  string
	changes   []Change
	isListing func(name string) bool
	// watched holds the changes behind each watched path. Listing a folder shows what it gained or lost.
	watched map[string][]string
	// Whether the file system records the reading of a file, and the following of a link.
	seesReads, seesLinks bool

	mu    sync.Mutex
	reads []string // the changes met, in order
}

// Watch compares the files of the two sides. It touches only the base's own copy.
// The text of an embedded file is ignored if isListing holds for its name.
func Watch(pair *checkout.Pair, isListing func(name string) bool) *Files {
	f := &Files{root: pair.Base.Root, headRoot: pair.Head.Root, changes: changesOf(pair), isListing: isListing, watched: map[string][]string{}}
	file, link := filepath.Join(pair.Temp, "watched-file"), filepath.Join(pair.Temp, "watched-link")
	f.seesReads = os.WriteFile(file, []byte{0}, 0o666) == nil && recordsReads(file)
	f.seesLinks = f.seesReads && os.Symlink(file, link) == nil && recordsReads(link)
	for _, change := range f.changes {
		if change.Kind == Edited || change.Kind == Removed {
			f.watched[change.Name] = append(f.watched[change.Name], change.Name)
		}
		if dir := path.Dir(change.Name); change.Kind != Edited {
			f.watched[dir] = append(f.watched[dir], change.Name)
		}
	}
	return f
}

func recordsReads(path string) bool {
	if forgetReads(path); wasRead(path) {
		return false
	}
	os.ReadFile(path)
	return wasRead(path)
}

// lendAdded links the head's new data into the base and watches the links, so that a benchmark that
// opens a new file by its name is seen. The caller must take them back before the base is timed.
func (f *Files) lendAdded() (takeBack func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	var lent []string
	for _, change := range f.changes {
		if name := change.Name; f.seesLinks && change.Kind == Added && mayBeData(name) {
			os.Symlink(filepath.Join(f.headRoot, name), filepath.Join(f.root, name)) // a missing link counts as read
			lent, f.watched[name] = append(lent, name), []string{name}
		}
	}
	return func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		for _, name := range lent {
			delete(f.watched, name)
			os.Remove(filepath.Join(f.root, name))
		}
	}
}

// Changes lists what differs.
func (f *Files) Changes() []Change { return f.changes }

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
	if !f.seesReads {
		return
	}
	for name, changes := range f.watched {
		if path := filepath.Join(f.root, name); wasRead(path) {
			forgetReads(path)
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

// dataOf returns the changes that look like data of the package in dir: they lie below it, or in the
// testdata of a folder above it, or the program spells out their name.
func (f *Files) dataOf(dir string, constants []byte) []Change {
	return slices.DeleteFunc(slices.Clone(f.changes), func(change Change) bool {
		relative, near := below(dir, change.Name)
		near = near && !strings.HasPrefix(relative, ".")
		for above := dir; above != "." && above != ".." && above != "/"; {
			above = path.Dir(above)
			_, shared := below(path.Join(above, "testdata"), change.Name+"/")
			near = near || shared
		}
		return !mayBeData(change.Name) || !near && !bytes.Contains(constants, []byte(path.Base(change.Name)))
	})
}

// blind tells whether data differs on a system that cannot show who reads it.
func (f *Files) blind() bool {
	return !f.seesReads && slices.ContainsFunc(f.changes, func(change Change) bool { return mayBeData(change.Name) })
}

// mayEscapeWatch tells whether a benchmark with this data could meet a difference that no access time shows.
func (f *Files) mayEscapeWatch(data []Change) bool {
	if !f.seesReads {
		return len(f.changes) > 0
	}
	return slices.ContainsFunc(data, func(change Change) bool {
		return change.Kind == Other || change.Kind == Added && !f.seesLinks
	})
}
