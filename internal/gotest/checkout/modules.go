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
func (s *Side) WorkFile(ctx context.Context, original string) (string, error) {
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
		module := s.member(ctx, absolute(from, use.Path))
		work.DropUse(use.Path)
		if exists(filepath.Join(module, "go.mod")) { // it may be newer than the commit
			work.AddNewUse(module, "")
		}
	}
	for _, r := range slices.Clone(work.Replace) {
		if r.New.Version == "" {
			work.AddReplace(r.Old.Path, r.Old.Version, s.member(ctx, absolute(from, r.New.Path)), "")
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
// copied, so that its own relative paths lead back into the side. If it cannot be, the go command
// reads the original.
func (s *Side) member(ctx context.Context, module string) string {
	if resolved, err := filepath.EvalSymlinks(module); err == nil {
		module = resolved
	}
	if copied, err := s.Include(ctx, module); err == nil && exists(filepath.Join(copied, "go.mod")) {
		return copied
	}
	return s.Path(module)
}

// RedirectReplacements mends the replace lines of the side's go.mod at path that would lead astray:
// an absolute path into the working tree, and a relative one to a module that was not copied.
// The go command reports a go.mod that is missing or wrong.
func (s *Side) RedirectReplacements(path string) error {
	if !s.Holds(path) || !exists(path) {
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
		target := absolute(filepath.Dir(s.Original(path)), r.New.Path)
		inward := filepath.IsAbs(r.New.Path) && s.repository.Holds(target)
		lost := !s.repository.Holds(target) && exists(target) && !exists(filepath.Join(absolute(filepath.Dir(path), r.New.Path), "go.mod"))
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
