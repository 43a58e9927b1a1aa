package gotest

import (
	"context"
	"fmt"
	"go/build"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/solvebench/internal/gotest/checkout"
)

// List fills in a side's packages. [Open] calls it, and it must be called again after the side's files
// were changed. A commit from before a module has none of that module's.
func (w *Workspace) List(ctx context.Context, side *Side) error {
	named, nested := w.modulesOf(ctx, side)
	if len(named)+len(nested) == 0 && side.Commit == "" && side == w.Head {
		return fmt.Errorf("no go.mod in or above %s; run this in the module's folder, or name that folder, as in './service/...'", w.request.Dir)
	}
	side.Packages, side.Unloaded = nil, map[string]error{}
	for _, dir := range slices.Sorted(maps.Keys(named)) {
		if err := w.listModule(ctx, side, dir, named[dir]); err != nil {
			return w.BuildFailure(side, err)
		}
	}
	for _, dir := range nested {
		if err := w.listModule(ctx, side, dir, []string{"./..."}); err != nil {
			side.Unloaded[side.Name(dir)] = err
		}
	}
	return nil
}

// modulesOf returns the patterns by the side's folder in which the go command takes them, and the
// further modules with benchmarks that lie below a pattern that ends in "...".
func (w *Workspace) modulesOf(ctx context.Context, side *Side) (named map[string][]string, nested []string) {
	named = map[string][]string{}
	patterns := w.request.Packages
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	for _, pattern := range patterns {
		if !build.IsLocalImport(pattern) && !filepath.IsAbs(pattern) {
			dir := side.Path(w.request.Dir)
			if _, err := os.Stat(dir); err == nil {
				named[dir] = append(named[dir], pattern)
			}
			continue
		}
		if !filepath.IsAbs(pattern) {
			pattern = filepath.Join(w.request.Dir, pattern)
		}
		folder, rest, isTree := strings.Cut(pattern, "...")
		if !strings.HasSuffix(folder, string(filepath.Separator)) && isTree {
			folder, rest = filepath.Dir(folder), filepath.Base(folder)+"..."+rest
		} else if isTree {
			rest = "..." + rest
		}
		if resolved, err := filepath.EvalSymlinks(folder); err == nil {
			folder = resolved
		}
		folder, _ = side.Include(ctx, filepath.Clean(folder)) // a copy that failed is reported as missing
		if module := checkout.ModuleOf(folder, w.Temp); module != "" {
			relative, _ := filepath.Rel(module, filepath.Join(folder, rest))
			named[module] = append(named[module], "./"+filepath.ToSlash(relative))
		}
		if rest == "..." {
			nested = append(nested, w.modulesBelow(side, folder)...)
		}
	}
	slices.Sort(nested)
	return named, slices.Compact(nested)
}

// modulesBelow returns the modules below dir that have benchmarks. Like the go command, it passes
// over hidden folders, testdata and vendor. It passes over what git ignores too.
func (w *Workspace) modulesBelow(side *Side, dir string) (modules []string) {
	filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == dir {
			return nil
		}
		if name := entry.Name(); entry.IsDir() && (name == "testdata" || name == "vendor" || name[0] == '.' || name[0] == '_') {
			return fs.SkipDir
		}
		if !strings.HasSuffix(path, "_test.go") {
			return nil
		}
		module := checkout.ModuleOf(filepath.Dir(path), dir)
		if module != "" && !slices.Contains(modules, module) && len(benchmarksIn(path)) > 0 &&
			!slices.Contains(w.Ignored.Built, side.Name(filepath.Join(module, "go.mod"))) {
			modules = append(modules, module)
		}
		return nil
	})
	return modules
}

// listModule adds the packages of one module that match the patterns to the side.
func (w *Workspace) listModule(ctx context.Context, side *Side, dir string, patterns []string) error {
	tree, err := w.openTree(ctx, side, dir)
	if err != nil || !tree.inModule && side.Commit != "" {
		return err
	}
	listed, err := tree.List(ctx, patterns...)
	if err != nil {
		return err
	}
	for _, pkg := range listed {
		// A package that the base lacks is new, but one that the head lacks is a slip of the user's.
		if pkg.Error != nil && side == w.Head {
			return tree.errorOf(pkg.Error.Err)
		}
		if pkg.Dir != "" && !side.Holds(pkg.Dir) { // its benchmarks must not run in the original folder
			if pkg.runIn, err = side.Include(ctx, pkg.Dir); err != nil {
				return err
			}
		}
		if twin, known := side.Package(pkg.ImportPath); !known && len(pkg.sources()) > 0 {
			side.Packages = append(side.Packages, pkg)
		} else if known && twin.Dir != pkg.Dir {
			return fmt.Errorf("%s and %s are both the package %s", side.Name(twin.Dir), side.Name(pkg.Dir), pkg.ImportPath)
		}
	}
	return nil
}

// openTree prepares the go command for a folder of a side, with the go.work that the user builds with.
func (w *Workspace) openTree(ctx context.Context, side *Side, dir string) (*Tree, error) {
	var args []string
	for _, arg := range w.request.Args {
		args = append(args, side.Redirect(arg))
	}
	// A killed go command leaves its own temporary files behind.
	tree := &Tree{Dir: dir, Environ: side.Environ(), Env: []string{"GOTMPDIR=" + w.Temp}, Temp: w.Temp, side: side.Side, commandDir: w.request.Dir}
	tree.Flags, tree.testFlags, _ = SplitFlags(args) // which Open has tried
	env, err := side.PrepareModule(ctx, dir)
	if err != nil {
		return nil, err
	}
	tree.Env = append(tree.Env, env...)
	return tree, tree.inspect(ctx)
}
