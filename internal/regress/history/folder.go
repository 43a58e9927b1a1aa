package history

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/gotest/checkout"
)

const (
	pageFile  = "index.html"
	entryFile = "entry.txt"
	// entryLimit is room for a hundred thousand benchmarks.
	entryLimit = 64 << 20
)

// PagePath returns where the page of the history in dir is.
func PagePath(dir string) string { return filepath.Join(dir, pageFile) }

// folder is the entries on disk. Each commit has a folder of its own, so that no file is written by
// two jobs that measure different commits.
type folder struct {
	dir     string
	entries map[string]*entry // by commit
}

func (f *folder) path(commit, name string) string {
	return filepath.Join(f.dir, "commits", commit, name)
}

// openFolder reads every entry. A folder that does not exist yet has none.
func openFolder(ctx context.Context, dir string) (*folder, error) {
	f := &folder{dir: dir, entries: map[string]*entry{}}
	found, err := os.ReadDir(f.path("", ""))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, child := range found {
		if !child.IsDir() {
			continue
		}
		if err := errors.Join(ctx.Err(), f.read(child.Name())); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *folder) read(commit string) error {
	path := f.path(commit, entryFile)
	text, err := files.ReadText(path, entryLimit)
	if errors.Is(err, fs.ErrNotExist) {
		return nil // a run was interrupted between the samples and the entry
	} else if err != nil {
		return err
	}
	e, err := parseEntry(files.WithoutStrays(string(text)))
	if err == nil && e.commit != commit {
		err = fmt.Errorf("it is about another commit, %.12s", e.commit)
	}
	switch {
	case errors.Is(err, errNewerFormat):
		return fmt.Errorf("%s: %w", path, err)
	case err != nil:
		return fmt.Errorf("%s: %w; restore the file, or delete it to measure that commit again", path, err)
	}
	f.entries[commit] = e
	return nil
}

// isSkipped reports whether the commit is known not to be measurable. An entry of the first version is no proof of that.
func (f *folder) isSkipped(commit string) bool {
	e := f.entries[commit]
	return e != nil && e.skipped != "" && e.version != firstVersion
}

// sampleFiles names the two files of a comparison, which benchstat reads.
func sampleFiles(against string) (oldName, newName string) {
	return fmt.Sprintf("%.12s.old.txt", against), fmt.Sprintf("%.12s.new.txt", against)
}

// save writes the entry last, so that a commit counts as measured only when all of it is there.
// An interrupt does not stop it, since the work is already done.
func (f *folder) save(ctx context.Context, e *entry) error {
	ctx = context.WithoutCancel(ctx)
	for _, c := range e.comparisons {
		oldName, newName := sampleFiles(c.against)
		for name, samples := range map[string][]byte{oldName: c.oldSamples, newName: c.newSamples} {
			if len(samples) == 0 {
				continue
			}
			if err := files.Save(ctx, f.path(e.commit, name), samples); err != nil {
				return err
			}
		}
		c.oldSamples, c.newSamples = nil, nil
	}
	f.entries[e.commit] = e
	return files.Save(ctx, f.path(e.commit, entryFile), e.marshal())
}

// rebased holds the entries of commits that a rebase has replaced. One still holds for a commit of the
// new line if the files are the same, both in it and in the commits that it was compared with.
type rebased struct {
	folder *folder
	line   []checkout.Commit
	byTree map[string][]*entry
}

func (f *folder) rebasedFrom(line []checkout.Commit, position map[string]int) rebased {
	t := rebased{f, line, map[string][]*entry{}}
	for commit, e := range f.entries {
		if _, onLine := position[commit]; !onLine && e.skipped == "" {
			t.byTree[e.tree] = append(t.byTree[e.tree], e)
		}
	}
	return t
}

// entryFor returns a copy of an entry that holds for the commit at index, or nil.
func (t rebased) entryFor(index int) *entry {
	commit := t.line[index]
	for _, old := range t.byTree[commit.Tree] {
		copied := *old
		copied.commit, copied.date, copied.subject, copied.comparisons = commit.Hash, commit.Date, commit.Subject, nil
		for i, c := range old.comparisons {
			at := index - 1
			// An anchor may lie anywhere, but the previous commit only behind skipped ones.
			for at >= 0 && t.line[at].Tree != c.tree && (i > 0 || t.folder.isSkipped(t.line[at].Hash)) {
				at--
			}
			if at < 0 || t.line[at].Tree != c.tree {
				break
			}
			moved := *c
			moved.against = t.line[at].Hash
			// Samples that are gone are no reason to measure again: the entry has all that is drawn.
			oldName, newName := sampleFiles(c.against)
			moved.oldSamples, _ = os.ReadFile(t.folder.path(old.commit, oldName))
			moved.newSamples, _ = os.ReadFile(t.folder.path(old.commit, newName))
			copied.comparisons = append(copied.comparisons, &moved)
		}
		if len(copied.comparisons) == len(old.comparisons) {
			copied.accepted = slices.Clone(old.accepted)
			return &copied
		}
	}
	return nil
}
