package subject

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// exposed returns the name under which a test file is an ordinary file of its package.
func exposed(name string) string { return strings.TrimSuffix(name, "_test.go") + "_test_exposed.go" }

// exposesTests reports whether a version has code in the package's own test files.
func (p *Package) exposesTests() bool {
	return slices.ContainsFunc(p.Versions, func(f *Function) bool {
		return slices.ContainsFunc(f.reach, func(d *declaration) bool {
			return d.inTest() && d.pkg.PkgPath == p.ImportPath
		})
	})
}

// exposeTests makes ordinary files of the package's test files if a version lies in one, since Go
// measures no coverage in test files.
func (p *Package) exposeTests() error {
	if !p.exposesTests() {
		return nil
	}
	for _, name := range p.TestGoFiles {
		source, err := os.ReadFile(filepath.Join(p.Dir, name))
		if err != nil {
			return err
		}
		if err := cmp.Or(p.write(exposed(name), string(source)), os.Remove(filepath.Join(p.Dir, name))); err != nil {
			return err
		}
	}
	if !p.declared.internal["TestMain"] {
		return nil
	}
	return p.write("solvebench_main_test.go", fmt.Sprintf(
		"package %s_test\nimport (solvebenchTesting \"testing\"; solvebenchOwn %q)\n"+
			"func TestMain(m *solvebenchTesting.M) { solvebenchOwn.TestMain(m) }\n", p.Name, p.ImportPath))
}

// measured reports whether the checking binary counts the blocks of a declaration. The standard
// library is left out, since the harness runs it too.
func (p *Package) measured(d *declaration) bool {
	return d.isFunc() && !p.standard[d.pkg.PkgPath] && !(d.pkg == p.root && p.external)
}

// BuildPlain writes a test binary as `go test` builds it, for timing.
func (p *Package) BuildPlain(ctx context.Context, path string) error { return p.build(ctx, path) }

// BuildChecking writes a test binary that records which blocks of the versions run, both for a
// coverage profile and for the fuzzer. The harness is not instrumented, so it does not distract
// the fuzzer.
func (p *Package) BuildChecking(ctx context.Context, path string) error {
	paths := []string{p.ImportPath}
	dirs := []string{p.Dir}
	for _, f := range p.Versions {
		for _, d := range f.reach {
			if p.measured(d) && !slices.Contains(paths, d.pkg.PkgPath) {
				paths, dirs = append(paths, d.pkg.PkgPath), append(dirs, filepath.Dir(d.path))
			}
		}
	}
	for _, dir := range dirs {
		if err := p.dropByteOrderMarks(dir); err != nil {
			return err
		}
	}
	flags := []string{"-cover", "-coverpkg=" + strings.Join(paths, ",")}
	if runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64" {
		for _, path := range paths {
			flags = append(flags, "-gcflags="+path+"=-d=libfuzzer") // what `go test -fuzz` gives every package
		}
	}
	return p.build(ctx, path, append(flags, "-ldflags=-s -w")...)
}

// dropByteOrderMarks mends the Go files in a folder of the copy, since Go's cover tool fails on one
// that starts with that mark.
func (p *Package) dropByteOrderMarks(dir string) error {
	if !p.Side.Holds(dir) {
		return nil
	}
	names, _ := fs.Glob(os.DirFS(dir), "*.go")
	for _, name := range names {
		source, _ := os.ReadFile(filepath.Join(dir, name))
		if text, marked := strings.CutPrefix(string(source), "\ufeff"); marked {
			if err := replaceFile(filepath.Join(dir, name), text); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Package) build(ctx context.Context, path string, flags ...string) error {
	_, err := p.Tree.Go(ctx, slices.Concat([]string{"test", "-c", "-vet=off", "-o", path}, flags, []string{p.ImportPath})...)
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("cannot build package %s:\n%s", p.ImportPath,
			strings.ReplaceAll(err.Error(), "_test_exposed.go", "_test.go"))
	}
	return err
}
