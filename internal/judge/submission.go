package judge

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/judge/lang"
)

// Submission is a file or a folder of files, or else a command that speaks the line protocol.
type Submission struct {
	Path, Command string
	// Language, if set, overrides the ending of a file. In a folder it only settles the version of the
	// files that are in that language.
	Language *lang.Language

	name string // of a file within its folder
}

// Files returns the files that judging may read: the solution, or those that a command names.
func (s Submission) Files() []string {
	if s.Path != "" {
		return []string{s.Path}
	}
	// The second split also finds a name within quotes or beside an operator, as in "sh -c 'cat<x'".
	words, _ := shellquote.Split(s.Command)
	words = append(words, strings.FieldsFunc(s.Command, func(r rune) bool { return strings.ContainsRune(" \t\n'\"<>|&;()=", r) })...)
	return slices.DeleteFunc(words, func(word string) bool {
		info, err := os.Stat(word)
		return err != nil || !info.Mode().IsRegular()
	})
}

// class returns the solutions in a folder and its subfolders, and the names of the other files there.
// It passes over what is hidden or made by tools. It returns nil for a single file or a command.
func (s Submission) class() (class []Submission, leftOut []string, err error) {
	info, err := os.Stat(s.Path)
	switch {
	case s.Path == "" || err == nil && info.Mode().IsRegular():
		return nil, nil, nil
	case err != nil:
		return nil, nil, fmt.Errorf("%s: %w", display.Printable(s.Path), errors.Unwrap(err))
	case !info.IsDir():
		return nil, nil, fmt.Errorf("%s is not a plain file", display.Printable(s.Path))
	}
	err = fs.WalkDir(os.DirFS(s.Path), ".", func(name string, entry fs.DirEntry, err error) error {
		path, language := filepath.Join(s.Path, name), lang.Of(name)
		switch {
		case name == ".":
			return err
		case entry.Name()[0] == '.' || slices.Contains([]string{"__MACOSX", "__pycache__", "node_modules"}, entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case err == nil && entry.IsDir():
		case err == nil && language != nil && !isSpecial(path):
			class = append(class, Submission{Path: path, Language: language.Narrowed(s.Language), name: name})
		default:
			leftOut = append(leftOut, name)
		}
		return nil
	})
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read the folder %s: %w", s.Path, err)
	}
	if class == nil {
		return nil, nil, fmt.Errorf("the folder %s has no file ending in %s", s.Path, lang.Extensions())
	}
	return class, leftOut, nil
}

// isSpecial reports whether path is a pipe or a device, which could keep a reader waiting for ever.
func isSpecial(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}
