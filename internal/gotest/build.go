package gotest

import (
	"cmp"
	"context"
	"fmt"
	"os"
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
	args := slices.Concat([]string{"test", "-c", "-vet=off", "-o", path}, t.buildFlags(), t.linkFlags(strings.Join(link, " ")))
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
	defer os.RemoveAll(temp)
	dir := cmp.Or(pkg.runIn, pkg.Dir)
	binary := Binary{Path: path, Dir: dir, Env: t.testEnviron(dir), Flags: t.binaryFlags(), functions: pkg.Benchmarks()}
	build := func(d driver) error {
		_, err := t.run(ctx, d.goProgram, append(d.env, "GOTMPDIR="+temp), slices.Concat(args, d.flags, []string{pkg.ImportPath}))
		return err
	}
	if d, err := t.newDriver(temp); err == nil {
		if err := build(d); err == nil || !strings.Contains(err.Error(), "# testing\n") {
			return binary, err
		}
	}
	binary.undriven = true // the driver does not fit this release of Go
	return binary, build(driver{goProgram: "go"})
}
