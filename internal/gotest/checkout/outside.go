package checkout

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/lazy"
)

// isolate makes a copied folder independent of the user's files. It points each link to the side's
// own copy of its target, and copies what Go files, go.mod and go.work name outside the repository.
func (s *Side) isolate(ctx context.Context, dir string) error {
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Type() == fs.ModeSymlink:
			return s.redirectLink(ctx, path)
		case entry.Type().IsRegular() && slices.Contains([]string{".go", ".mod", ".work"}, filepath.Ext(path)):
			return s.includeNamedIn(ctx, path)
		}
		return nil
	})
}

func (s *Side) redirectLink(ctx context.Context, link string) error {
	text, err := os.Readlink(link)
	if err != nil {
		return err
	}
	if within(s.Root, absolute(filepath.Dir(link), text)) {
		return nil
	}
	target := absolute(filepath.Dir(s.Original(link)), text)
	if resolved, err := filepath.EvalSymlinks(target); err == nil && !s.repository.Holds(target) {
		target = resolved
	}
	if info, err := os.Stat(target); err == nil && info.Mode()&fs.ModeDevice != 0 {
		return nil // such as /dev/null
	}
	copied, err := s.Include(ctx, target)
	if err != nil {
		return err
	}
	relative, err := filepath.Rel(filepath.Dir(link), copied)
	if err != nil {
		return err
	}
	return cmp.Or(os.Remove(link), os.Symlink(relative, link))
}

// upwardPath matches ../corpus/x, and the "..", "corpus" of a call to filepath.Join.
var (
	upwardPath    = lazy.Regexp(`\.\.(?:(?:/|",\s*")[\w.@+-]+)+`)
	joinedLiteral = lazy.Regexp(`",\s*"`)
)

// includeNamedIn copies what a file names outside the repository. It cannot see a path that is
// computed, and a benchmark that needs such a path fails with the path in its message.
func (s *Side) includeNamedIn(ctx context.Context, file string) error {
	text, err := os.ReadFile(file)
	if err != nil || !strings.Contains(string(text), "..") {
		return err
	}
	for _, match := range upwardPath().FindAllString(string(text), -1) {
		path := filepath.Join(filepath.Dir(file), joinedLiteral().ReplaceAllString(match, "/"))
		if !s.Holds(path) || within(s.Root, path) {
			continue
		}
		original := s.Original(path)
		if !exists(original) { // as the start of a name that a format completes
			original = filepath.Dir(original)
		}
		if _, err := s.Include(ctx, original); err != nil {
			return err
		}
	}
	return nil
}

// Include gives the side a copy of a file or folder outside the repository, and returns its path.
// Nothing is at that path if the original is missing or too large.
func (s *Side) Include(ctx context.Context, original string) (string, error) {
	copied := s.mirror(original)
	if s.repository.Holds(original) || within(original, s.repository.Root) || s.included[original] || !exists(original) {
		return copied, nil
	}
	s.included[original] = true
	dir, name := filepath.Split(original)
	files, cost := filesBelow(dir, name, s.copyLimit)
	if cost > s.copyLimit {
		s.leftOut = append(s.leftOut, original)
		return copied, nil
	}
	// Named from the root, so that no link that was copied earlier is written through.
	root := filepath.VolumeName(original) + string(filepath.Separator)
	if err := copyFiles(ctx, root, s.folder, prefixed(filepath.ToSlash(strings.TrimPrefix(dir, root)), files)); err != nil || !isEntry(copied) {
		return copied, err
	}
	return copied, s.isolate(ctx, copied)
}

func isEntry(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
