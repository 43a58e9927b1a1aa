package checkout

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
)

// WorkFile returns the side's value for GOWORK, given the go.work that the user builds with. One
// that git tracks belongs to the revision. Any other is part of the user's setup, and both sides
// must get the same dependencies from it.
func (s Side) WorkFile(ctx context.Context, original string) (string, error) {
	if s.repository.tracks(ctx, original) {
		if !exists(s.Path(original)) {
			return "off", nil
		}
		return s.Path(original), nil
	}
	text, err := os.ReadFile(original)
	if err != nil {
		return "", err
	}
	work, err := modfile.ParseWork(original, text, nil)
	if err != nil {
		return "", err
	}
	from := filepath.Dir(original)
	for _, use := range slices.Clone(work.Use) {
		module := s.member(absolute(from, use.Path))
		work.DropUse(use.Path)
		if exists(filepath.Join(module, "go.mod")) { // it may be newer than the commit
			work.AddNewUse(module, "")
		}
	}
	for _, r := range slices.Clone(work.Replace) {
		if r.New.Version == "" {
			work.AddReplace(r.Old.Path, r.Old.Version, s.member(absolute(from, r.New.Path)), "")
		}
	}
	work.Cleanup()
	path := s.folder + ".work"
	if sums, err := os.ReadFile(original + ".sum"); err == nil {
		os.WriteFile(path+".sum", sums, 0o666) // the go command finds any sums that it lacks
	}
	return path, os.WriteFile(path, modfile.Format(work.Syntax), 0o666)
}

// member returns where the side has a module of the workspace. One outside the repository is
// reached through the side's links, so that its own relative paths lead back into the side.
func (s Side) member(module string) string {
	if resolved, err := filepath.EvalSymlinks(module); err == nil {
		module = resolved
	}
	if relative, err := filepath.Rel(s.repository.Root, module); err == nil && exists(filepath.Join(s.Root, relative)) {
		return filepath.Join(s.Root, relative)
	}
	return s.Path(module)
}

// RedirectReplacements mends the replace lines of a commit's go.mod that would lead astray: an
// absolute path into the working tree, and a relative one out of it that no link serves.
// The go command reports a go.mod that is missing or wrong.
func (s Side) RedirectReplacements(originalModFile string) error {
	if s.Commit == WorkingTree || !s.repository.Holds(originalModFile) {
		return nil
	}
	path := s.Path(originalModFile)
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, err := modfile.Parse(path, text, nil)
	if err != nil {
		return nil
	}
	redirected := false
	for _, r := range slices.Clone(file.Replace) {
		target := absolute(filepath.Dir(originalModFile), r.New.Path)
		inward := filepath.IsAbs(r.New.Path) && s.repository.Holds(target)
		lost := !s.repository.Holds(target) && exists(target) && !exists(absolute(filepath.Dir(path), r.New.Path))
		if r.New.Version == "" && (inward || lost) {
			file.AddReplace(r.Old.Path, r.Old.Version, s.Path(target), "")
			redirected = true
		}
	}
	if !redirected {
		return nil
	}
	return os.WriteFile(path, modfile.Format(file.Syntax), 0o666)
}

func (r Repository) tracks(ctx context.Context, path string) bool {
	_, err := r.Git(ctx, "ls-files", "--error-unmatch", "--", ":(literal)"+path)
	return err == nil
}

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
