package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/solvebench/internal/regress/gate/checkout"
	"example.com/solvebench/internal/regress/gate/testbin"
)

// workspace is the working tree, and a copy of the base in a temporary folder.
type workspace struct {
	temp     string
	root     string // of the repository
	commit   string
	trees    [2]*testbin.Tree
	packages [2]map[string]testbin.Package // those that may have benchmarks, by import path
}

func openWorkspace(ctx context.Context, temp string, options Options) (*workspace, error) {
	dir, err := filepath.Abs(options.Dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	repository, err := checkout.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	w := &workspace{temp: temp, root: repository.Root}
	if w.commit, err = repository.MergeBase(ctx, options.Base); err != nil {
		return nil, err
	}
	patterns, err := w.openHead(ctx, dir, options.Packages)
	if err != nil {
		return nil, err
	}
	if err := repository.Export(ctx, w.commit, w.inBase(w.root)); err != nil {
		return nil, err
	}
	return w, w.openBase(ctx, patterns)
}

// openHead lists the packages, and returns the patterns as they apply in the folder it chose.
func (w *workspace) openHead(ctx context.Context, dir string, patterns []string) ([]string, error) {
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	// A killed go command leaves its own temporary files behind.
	tree := &testbin.Tree{Dir: dir, Env: []string{"GOTMPDIR=" + w.temp}}
	if err := tree.Inspect(ctx); err != nil {
		return nil, err
	}
	patterns = relativeTo(dir, dir, patterns)
	if tree.ModFile == "" && tree.WorkFile == "" {
		module := findModule(dir, patterns[0])
		if module == "" {
			return nil, fmt.Errorf("no go.mod in or above %s; run the gate in the module's folder, "+
				"or name that folder, as in './service/...'", dir)
		}
		tree.Dir, tree.ModFile, patterns = module, filepath.Join(module, "go.mod"), relativeTo(module, dir, patterns)
	}
	w.trees[head] = tree
	listed, err := tree.List(ctx, patterns...)
	for _, pkg := range listed {
		if pkg.Error != nil && err == nil {
			err = errors.New(pkg.Error.Err)
		}
	}
	if err != nil {
		return nil, buildError(head, err)
	}
	w.packages[head] = withBenchmarks(listed)
	return patterns, nil
}

func (w *workspace) openBase(ctx context.Context, patterns []string) error {
	now := w.trees[head]
	workFile := "off"
	if now.WorkFile != "" && w.holds(now.WorkFile) && exists(w.inBase(now.WorkFile)) {
		workFile = w.inBase(now.WorkFile)
	}
	tree := &testbin.Tree{Dir: w.inBase(now.Dir), Env: append(slices.Clone(now.Env), "GOWORK="+workFile)}
	w.trees[base] = tree
	if !exists(tree.Dir) || workFile == "off" && now.ModFile != "" && !exists(w.inBase(now.ModFile)) {
		return nil // the module is new
	}
	if now.ModFile != "" && w.holds(now.ModFile) {
		if err := w.anchorReplacements(now.ModFile); err != nil {
			return buildError(base, err)
		}
	}
	if err := tree.Inspect(ctx); err != nil {
		return buildError(base, err)
	}
	listed, err := tree.List(ctx, patterns...)
	if err != nil {
		return buildError(base, err)
	}
	w.packages[base] = withBenchmarks(listed)
	return nil
}

// anchorReplacements keeps the base's replace lines working where they lead out of the repository.
func (w *workspace) anchorReplacements(headModFile string) error {
	path := w.inBase(headModFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return nil // in a workspace, the other modules may still be there
	}
	file, err := modfile.Parse(path, text, nil)
	if err != nil {
		return nil // the go command will say what is wrong, if anything is
	}
	for _, r := range slices.Clone(file.Replace) {
		target := filepath.Join(filepath.Dir(headModFile), r.New.Path)
		if r.New.Version == "" && !filepath.IsAbs(r.New.Path) && !w.holds(target) {
			file.AddReplace(r.Old.Path, r.Old.Version, target, "")
			if err := os.WriteFile(path, modfile.Format(file.Syntax), 0o666); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *workspace) holds(path string) bool {
	relative, err := filepath.Rel(w.root, path)
	return err == nil && filepath.IsLocal(relative)
}

// inBase returns the base's copy of a path in the working tree.
func (w *workspace) inBase(path string) string {
	relative, _ := filepath.Rel(w.root, path)
	return filepath.Join(w.temp, "base", relative)
}

func withBenchmarks(listed []testbin.Package) map[string]testbin.Package {
	packages := map[string]testbin.Package{}
	for _, pkg := range listed {
		if pkg.MayHaveBenchmarks() {
			packages[pkg.ImportPath] = pkg
		}
	}
	return packages
}

// relativeTo rewrites the patterns that name folders, typed in from, for use in dir. An absolute
// one would lead the base back to the working tree.
func relativeTo(dir, from string, patterns []string) []string {
	rewritten := slices.Clone(patterns)
	for i, pattern := range patterns {
		if strings.HasPrefix(pattern, ".") {
			pattern = filepath.Join(from, pattern)
		}
		if relative, err := filepath.Rel(dir, pattern); err == nil && filepath.IsAbs(pattern) {
			rewritten[i] = "./" + filepath.ToSlash(relative)
		}
	}
	return rewritten
}

// findModule returns the module between dir and the folder that pattern names, or "".
func findModule(dir, pattern string) string {
	folder, _, _ := strings.Cut(pattern, "...")
	for path := filepath.Join(dir, cmp.Or(folder, ".")); len(path) > len(dir); path = filepath.Dir(path) {
		if exists(filepath.Join(path, "go.mod")) {
			return path
		}
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
