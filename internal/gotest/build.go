package gotest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Variant says how a binary differs from the plain one.
type Variant struct {
	Layout int      // if not 0, the seed of a random order of functions
	Cover  []string // packages in which to count blocks
}

// Build writes the test binary of pkg to path.
func (t *Tree) Build(ctx context.Context, pkg Package, variant Variant, path string) (Binary, error) {
	link := []string{"-w", "-s=false"} // no debug information, but the names of the functions
	// An edit moves all later code. Started on whole cache lines, that code keeps its speed.
	flag, value := "-funcalign", 64
	if variant.Layout != 0 {
		flag, value = "-randlayout", variant.Layout
	}
	if strings.Contains(t.linkerHelp(), flag) {
		link = append(link, fmt.Sprint(flag, "=", value))
	}
	args := slices.Concat([]string{"test", "-c", "-vet=off", "-o", path}, t.BuildFlags(), t.linkFlags(strings.Join(link, " ")))
	if len(t.valuesOf("json")) > 0 {
		args = append(args, "-json=false") // or the compiler's errors would not reach stderr
	}
	if len(variant.Cover) > 0 {
		// Plain counters lose counts under RunParallel.
		args = append(args, "-covermode=atomic", "-coverpkg="+strings.Join(variant.Cover, ","))
	}
	temp, err := os.MkdirTemp(t.Temp, "solvebench-build-")
	if err != nil {
		return Binary{}, err
	}
	keep := t.Temp != "" && variant.Layout == 0 && len(variant.Cover) == 0
	if keep {
		args = append(args, "-work")
		t.buildFolders.Store(path, temp)
	} else {
		defer os.RemoveAll(temp)
	}
	driver, err := NewDriver(t.goRoot, temp)
	if err != nil {
		return Binary{}, err
	}
	dir := cmp.Or(pkg.runIn, pkg.Dir)
	_, err = t.run(ctx, driver.Go, append(driver.Env, "GOTMPDIR="+temp), slices.Concat(args, driver.Flags, []string{pkg.ImportPath}))
	return Binary{Path: path, Dir: dir, Env: t.testEnviron(dir), Flags: t.TestFlags()}, err
}

// Archives returns the files of the compiled packages that a plain binary was linked from, by
// import path. That of the generated main package is under the tested one's path plus ".test".
func (t *Tree) Archives(binary Binary) (map[string]string, error) {
	folder, _ := t.buildFolders.Load(binary.Path)
	dir, _ := folder.(string)
	lists, _ := fs.Glob(os.DirFS(dir), "go-build*/*/importcfg.link")
	if len(lists) != 1 {
		return nil, errors.New("the go command left no list of the packages that it linked")
	}
	text, err := os.ReadFile(filepath.Join(dir, lists[0]))
	archives := map[string]string{}
	for line := range strings.Lines(string(text)) {
		if entry, ok := strings.CutPrefix(strings.TrimSpace(line), "packagefile "); ok {
			pkg, file, _ := strings.Cut(entry, "=")
			archives[pkg] = file
		}
	}
	return archives, err
}
