package checkout

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// PrepareModule makes the module in a folder of the side build as the user's own does, with the same
// go.work and replacements. It returns the variables that the go command needs for that.
func (s *Side) PrepareModule(ctx context.Context, dir string) (env []string, err error) {
	module := ModuleOf(dir, filepath.Dir(s.folder))
	if original := usersWorkFile(s.Original(dir)); original != "" {
		workFile, err := s.workFile(ctx, original)
		if err != nil {
			return nil, err
		}
		if module != "" && !uses(workFile, module) {
			workFile = "off"
		}
		env = []string{"GOWORK=" + workFile}
	}
	return env, s.redirectReplacements(filepath.Join(cmp.Or(module, dir), "go.mod"))
}

// workFile returns the side's value for GOWORK, given the go.work that the user builds with. One
// that git tracks belongs to the revision. Any other is part of the user's setup, and both sides
// must get the same dependencies from it.
func (s *Side) workFile(ctx context.Context, original string) (string, error) {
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

// redirectReplacements corrects two kinds of replace line in the side's go.mod at path:
// an absolute path into the working tree, and a relative one to a module that was not copied.
// The go command reports a go.mod that is missing or wrong.
func (s *Side) redirectReplacements(path string) error {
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

// ModuleOf returns the folder of the go.mod in or above dir, and below top, or "".
func ModuleOf(dir, top string) string {
	for ; dir != top && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if exists(filepath.Join(dir, "go.mod")) {
			return dir
		}
	}
	return ""
}

// usersWorkFile returns the go.work that the go command would use in a folder of the user's, or "".
func usersWorkFile(dir string) string {
	if chosen := os.Getenv("GOWORK"); chosen != "" && chosen != "auto" {
		return strings.TrimPrefix(chosen, "off")
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if path := filepath.Join(dir, "go.work"); exists(path) {
			return path
		}
	}
	return ""
}

// uses reports whether a go.work lists the module in dir. The go command reports one that is wrong.
func uses(workFile, dir string) bool {
	text, _ := os.ReadFile(workFile)
	work, err := modfile.ParseWork(workFile, text, nil)
	return err != nil || slices.ContainsFunc(work.Use, func(use *modfile.Use) bool {
		return filepath.Clean(use.Path) == dir || filepath.Join(filepath.Dir(workFile), use.Path) == dir
	})
}
