package gotest

import (
	"cmp"
	"context"
	"fmt"
	"go/build"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// listPackages fills in a side's packages. A commit from before a module has none of that module's.
func (w *Workspace) listPackages(ctx context.Context, side *Side, request Request) error {
	named, nested := w.modulesOf(ctx, side, request)
	if len(named)+len(nested) == 0 && side.Commit == "" && side == w.Head {
		return fmt.Errorf("no go.mod in or above %s; run this in the module's folder, or name that folder, as in './service/...'", request.Dir)
	}
	side.Unloaded = map[string]error{}
	for _, dir := range slices.Sorted(maps.Keys(named)) {
		if err := w.listModule(ctx, side, dir, named[dir], request); err != nil {
			return w.BuildFailure(side, err)
		}
	}
	for _, dir := range nested {
		if err := w.listModule(ctx, side, dir, []string{"./..."}, request); err != nil {
			side.Unloaded[side.Name(dir)] = err
		}
	}
	return nil
}

// modulesOf returns the patterns by the side's folder in which the go command takes them, and the
// further modules with benchmarks that lie below a pattern that ends in "...".
func (w *Workspace) modulesOf(ctx context.Context, side *Side, request Request) (named map[string][]string, nested []string) {
	named = map[string][]string{}
	patterns := request.Packages
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	for _, pattern := range patterns {
		if !build.IsLocalImport(pattern) && !filepath.IsAbs(pattern) {
			if dir := side.Path(request.Dir); exists(dir) {
				named[dir] = append(named[dir], pattern)
			}
			continue
		}
		if !filepath.IsAbs(pattern) {
			pattern = filepath.Join(request.Dir, pattern)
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
		if module := moduleOf(folder, w.Temp); module != "" {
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

// moduleOf returns the folder of the go.mod in or above dir, and below top, or "".
func moduleOf(dir, top string) string {
	for ; dir != top && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if exists(filepath.Join(dir, "go.mod")) {
			return dir
		}
	}
	return ""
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
		module := moduleOf(filepath.Dir(path), dir)
		if module != "" && !slices.Contains(modules, module) && len(benchmarksIn(path)) > 0 &&
			!slices.Contains(w.Ignored.Built, side.Name(filepath.Join(module, "go.mod"))) {
			modules = append(modules, module)
		}
		return nil
	})
	return modules
}

func (w *Workspace) listModule(ctx context.Context, side *Side, dir string, patterns []string, request Request) error {
	tree, err := w.openTree(ctx, side, dir, request)
	if err != nil || tree.ModFile == "" && tree.WorkFile == "" && side.Commit != "" {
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
func (w *Workspace) openTree(ctx context.Context, side *Side, dir string, request Request) (*Tree, error) {
	var args []string
	for _, arg := range request.Args {
		args = append(args, side.Redirect(arg))
	}
	// A killed go command leaves its own temporary files behind.
	tree := &Tree{Dir: dir, Environ: side.Environ(), Env: []string{"GOTMPDIR=" + w.Temp}, Temp: w.Temp, side: side.Side, commandDir: request.Dir}
	tree.Flags, tree.testFlags, _ = SplitFlags(args) // which Open has tried
	if original := usersWorkFile(side.Original(dir)); original != "" {
		workFile, err := side.WorkFile(ctx, original)
		if err != nil {
			return nil, err
		}
		if module := moduleOf(dir, w.Temp); module != "" && !uses(workFile, module) {
			workFile = "off"
		}
		tree.Env = append(tree.Env, "GOWORK="+workFile)
	}
	if err := side.RedirectReplacements(filepath.Join(cmp.Or(moduleOf(dir, w.Temp), dir), "go.mod")); err != nil {
		return nil, err
	}
	return tree, tree.Inspect(ctx)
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

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
