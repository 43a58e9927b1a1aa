package checkout

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// mirror returns where the side would have any absolute path.
func (s *Side) mirror(original string) string {
	return filepath.Join(s.folder, strings.TrimPrefix(original, filepath.VolumeName(original)))
}

// Original returns the user's path of which a path in the side is the copy.
func (s *Side) Original(path string) string {
	return filepath.VolumeName(s.repository.Root) + strings.TrimPrefix(path, s.folder)
}

// Holds reports whether an absolute path lies in the side's copies.
func (s *Side) Holds(path string) bool { return within(s.folder, path) }

// Path returns where the side has an absolute path of the working tree. Other paths stay as they are.
func (s *Side) Path(original string) string {
	if !s.repository.Holds(original) {
		return original
	}
	return s.mirror(original)
}

// Name returns a path of the side as the user knows it: from the repository's root, with slashes.
func (s *Side) Name(path string) string {
	if !s.Holds(path) {
		path = s.Path(path)
	}
	if relative, err := filepath.Rel(s.Root, path); err == nil && s.Holds(path) {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Redirect returns text, such as a flag, with each path into the working tree turned to the side.
func (s *Side) Redirect(text string) string {
	if !strings.Contains(text, s.repository.Root) {
		return text
	}
	root := regexp.MustCompile(`(^|[\s=:;,'"])` + regexp.QuoteMeta(s.repository.Root) + `($|[\s:;,'"/\\])`)
	return root.ReplaceAllString(text, "${1}"+strings.ReplaceAll(s.Root, "$", "$$")+"${2}")
}

// Environ returns the environment for a program that runs in the side. No variable leads to the
// working tree or its repository, except those that say where tools keep their own files.
func (s *Side) Environ() []string {
	env := environWithoutGit()
	for i, variable := range env {
		name, _, _ := strings.Cut(variable, "=")
		if !slices.Contains(toolFolders, name) {
			env[i] = s.Redirect(variable)
		}
	}
	return env
}

var toolFolders = []string{
	"HOME", "TMPDIR", "TMP", "TEMP", "XDG_CACHE_HOME", "GOROOT", "GOPATH", "GOCACHE", "GOMODCACHE", "GOTMPDIR", "GOENV",
}

func within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
