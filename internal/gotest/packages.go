package gotest

import (
	"bytes"
	"context"
	"encoding/json"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Package is a Go package, as `go list` describes it. Names of files are relative to Dir.
type Package struct {
	ImportPath, Name, Dir     string
	Standard                  bool
	GoFiles, CgoFiles         []string
	SFiles, SysoFiles         []string
	TestGoFiles, XTestGoFiles []string
	EmbedFiles                []string
	TestEmbedFiles            []string
	XTestEmbedFiles           []string
	Imports, Deps             []string
	TestImports, XTestImports []string
	Module                    *struct {
		Dir     string
		Main    bool
		Replace *struct{ Version string }
	}
	Error *struct{ Err string }

	Tree  *Tree  `json:"-"` // that listed it, and can build it
	runIn string // in place of Dir
}

// List returns the packages that match the patterns. One that cannot be loaded has an Error.
func (t *Tree) List(ctx context.Context, patterns ...string) ([]Package, error) {
	return t.list(ctx, append([]string{"--"}, patterns...)...)
}

func (t *Tree) list(ctx context.Context, args ...string) ([]Package, error) {
	var fields []string
	for field := range reflect.TypeFor[Package]().Fields() {
		if field.IsExported() && field.Tag == "" {
			fields = append(fields, field.Name)
		}
	}
	out, err := t.Go(ctx, slices.Concat([]string{"list", "-e", "-json=" + strings.Join(fields, ",")}, t.buildFlags(), args)...)
	var packages []Package
	for decoder := json.NewDecoder(bytes.NewReader(out)); err == nil && decoder.More(); {
		packages = append(packages, Package{Tree: t})
		err = decoder.Decode(&packages[len(packages)-1])
	}
	return packages, err
}

// Linked returns the packages in the test binary of each of some packages, by its import path. The
// tested package is among them; the generated main package and the external test package are not.
func (t *Tree) Linked(ctx context.Context, importPaths ...string) (map[string][]Package, error) {
	listed, err := t.list(ctx, append([]string{"-deps", "-test", "--"}, importPaths...)...)
	byPath := map[string]Package{}
	for _, pkg := range listed {
		byPath[pkg.ImportPath] = pkg
	}
	linked := map[string][]Package{}
	for _, tested := range importPaths {
		paths := []string{tested}
		for _, dependency := range byPath[tested+".test"].Deps {
			path, _, _ := strings.Cut(dependency, " ") // less the "[x.test]" of a recompiled package
			paths = append(paths, path)
		}
		slices.Sort(paths)
		for _, path := range slices.Compact(paths) {
			if pkg, found := byPath[path]; found {
				linked[tested] = append(linked[tested], pkg)
			}
		}
	}
	return linked, err
}

// LocalDependencies returns the folders of the packages in pkg's test binary whose source is the
// user's own, by import path.
func (t *Tree) LocalDependencies(ctx context.Context, pkg Package) (map[string]string, error) {
	linked, err := t.Linked(ctx, pkg.ImportPath)
	return LocalFolders(linked[pkg.ImportPath]), err
}

// LocalFolders returns the folders of those packages whose source is the user's own, by import path.
func LocalFolders(packages []Package) map[string]string {
	dirs := map[string]string{}
	for _, p := range packages {
		if p.Module != nil && (p.Module.Main || p.Module.Replace != nil && p.Module.Replace.Version == "") {
			dirs[p.ImportPath] = p.Dir
		}
	}
	return dirs
}

// TestFiles returns the names of the package's test files, those of its external test package too.
func (p Package) TestFiles() []string { return slices.Concat(p.TestGoFiles, p.XTestGoFiles) }

func (p Package) sources() []string { return slices.Concat(p.GoFiles, p.CgoFiles, p.TestFiles()) }

// Benchmarks returns the names of the package's benchmark functions, without building it.
func (p Package) Benchmarks() (names []string) {
	seen := map[string]int{}
	for _, file := range p.TestFiles() {
		for _, name := range benchmarksIn(filepath.Join(p.Dir, file)) {
			names = append(names, numbered(name, seen))
		}
	}
	return names
}

// MayHaveBenchmarks reports whether the package declares a benchmark function.
func (p Package) MayHaveBenchmarks() bool { return len(p.Benchmarks()) > 0 }

// benchmarksIn returns the benchmark functions in a file. It scans tokens, as tests often hold source
// in their strings, and a file that does not parse must still be built, for its error.
func benchmarksIn(path string) (names []string) {
	source, _ := os.ReadFile(path)
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	for previous := token.ILLEGAL; previous != token.EOF; {
		_, kind, text := tokens.Scan()
		rest, found := strings.CutPrefix(text, "Benchmark")
		if next, _ := utf8.DecodeRuneInString(rest); previous == token.FUNC && found && !unicode.IsLower(next) {
			names = append(names, text)
		}
		previous = kind
	}
	return names
}
