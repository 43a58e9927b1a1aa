// Package subject finds the functions that a user names, and builds the test binaries that run
// them. It works in a private copy of the user's module, to which it adds package harness and one
// generated test file.
//
// Load type-checks the names and follows their references, which gives each version's source, its
// constants, and the lines whose coverage counts. The same references let it copy declarations: a
// generator into an older revision, and the harness into the file of --write-test.
package subject

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/packages"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/ladder/funcs/harness"
)

// The additions to the package's folder.
const (
	harnessFolder = "solvebenchharness"
	glueFile      = "solvebench_glue_test.go"
)

// A Folder is a package in a private copy.
type Folder struct {
	gotest.Package
	Side *checkout.Side
}

// Environ returns the environment of a program that runs in the folder.
func (f Folder) Environ() []string {
	return slices.Concat(f.Side.Environ(), f.Tree.Env, []string{"PWD=" + f.Dir})
}

// readDeclared parses the package and its tests. An error names files from the root of the repository.
func (f Folder) readDeclared() (declared, error) {
	d, err := readDeclared(f.Dir, slices.Concat(f.GoFiles, f.CgoFiles, f.TestGoFiles), f.XTestGoFiles)
	if err != nil {
		err = errors.New(strings.ReplaceAll(err.Error(), f.Side.Root+string(filepath.Separator), ""))
	}
	return d, err
}

// Names are functions as the user names them. Gen and Equal may be empty.
type Names struct {
	Funcs      []string
	Gen, Equal string
}

func (n Names) all() []string {
	return slices.DeleteFunc(append(slices.Clone(n.Funcs), n.Gen, n.Equal), func(name string) bool { return name == "" })
}

// A Package is the loaded package of a Folder.
type Package struct {
	Folder
	Versions   []*Function
	Gen, Equal *Function // or nil

	declared declared
	external bool     // whether the generated test file is in the _test package
	imports  []string // that the names need; the alias of each has its index
	fset     *token.FileSet
	root     *packages.Package // that holds the generated file
	harness  *packages.Package
	decls    map[types.Object]*declaration
	standard map[string]bool // by import path
	sources  sync.Map        // the text of each file by its path, since some files are later renamed
}

// A Function is a named function, with all that it refers to.
type Function struct {
	Name      string
	Signature *types.Signature

	expression string
	reach      []*declaration // its own first
}

// Load finds the named functions in the folder's package, and checks their signatures.
func Load(ctx context.Context, folder Folder, names Names) (*Package, error) {
	declared, err := folder.readDeclared()
	if err != nil {
		return nil, err
	}
	p := &Package{Folder: folder, declared: declared, fset: token.NewFileSet()}
	p.external = slices.ContainsFunc(names.all(), p.declared.needsExternal)
	var functions []*Function
	function := func(name string) *Function {
		if name == "" {
			return nil
		}
		f := &Function{Name: name, expression: p.declared.expression(name, p.ImportPath, p.external, p.alias)}
		functions = append(functions, f)
		return f
	}
	for _, name := range names.Funcs {
		p.Versions = append(p.Versions, function(name))
	}
	p.Gen, p.Equal = function(names.Gen), function(names.Equal)
	if err := p.typeCheck(ctx, functions); err != nil {
		return nil, err
	}
	return p, p.checkSignatures()
}

// alias returns the name under which the generated file imports a path.
func (p *Package) alias(path string) string {
	if !slices.Contains(p.imports, path) {
		p.imports = append(p.imports, path)
	}
	return fmt.Sprint("solvebench", slices.Index(p.imports, path), "_")
}

// unalias puts a name of the caller's choice in place of each alias in text.
func (p *Package) unalias(text string, name func(path string) string) string {
	for _, path := range p.imports {
		if strings.Contains(text, p.alias(path)) {
			text = strings.ReplaceAll(text, p.alias(path), name(path))
		}
	}
	return text
}

// importLines imports each path under its alias.
func (p *Package) importLines() (text string) {
	for _, path := range p.imports {
		text += fmt.Sprintf("import %s %q\n", p.alias(path), path)
	}
	return text
}

// clause returns the name of the generated file's package.
func (p *Package) clause() string {
	if p.external {
		return p.Name + "_test"
	}
	return p.Name
}

func (p *Package) harnessPath() string { return p.ImportPath + "/" + harnessFolder }

func (f Folder) write(name, text string) error { return replaceFile(filepath.Join(f.Dir, name), text) }

// replaceFile writes a file. It never writes through a link, which may lead out of the copy.
func replaceFile(path, text string) error {
	os.Remove(path)
	return os.WriteFile(path, []byte(text), 0o666)
}

// typeCheck loads the package with a file that holds one line for each function.
func (p *Package) typeCheck(ctx context.Context, functions []*Function) error {
	os.RemoveAll(filepath.Join(p.Dir, harnessFolder))
	if err := os.CopyFS(filepath.Join(p.Dir, harnessFolder), harness.Source); err != nil {
		return err
	}
	text := fmt.Sprintf("//go:build go1.21\n\npackage %s\nimport _ %q\n", p.clause(), p.harnessPath()) + p.importLines()
	for _, f := range functions {
		if _, err := parser.ParseExpr(f.expression); err != nil || strings.ContainsAny(f.expression, "{\n") {
			return fmt.Errorf("%s is not the name of a function; write Name, Type.Method or import/path.Name", f.Name)
		}
		text += "var _ = " + f.expression + "\n"
	}
	if err := p.write(glueFile, text); err != nil {
		return err
	}
	file, err := p.loadPackages(ctx)
	if err != nil {
		return err
	}
	for i, decl := range file.Decls[len(file.Decls)-len(functions):] {
		f, expr := functions[i], decl.(*ast.GenDecl).Specs[0].(*ast.ValueSpec).Values[0]
		if err := p.errorIn(decl); err != nil {
			return fmt.Errorf("cannot use %s in package %s: %w", f.Name, p.ImportPath, err)
		}
		if t := p.root.TypesInfo.TypeOf(expr); t != nil {
			f.Signature, _ = t.Underlying().(*types.Signature)
		}
		if f.Signature == nil {
			return cmp.Or(p.compileError(ctx), fmt.Errorf("%s is not a function", f.Name))
		}
		f.reach = p.reachable(expr)
	}
	return nil
}

// loadPackages type-checks everything from source, since the user's Go may be newer than ours, and
// returns the generated file. Errors elsewhere are left to the compiler.
func (p *Package) loadPackages(ctx context.Context) (*ast.File, error) {
	out, err := p.Tree.Go(ctx, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	library := filepath.Join(strings.TrimSpace(string(out)), "src") + string(filepath.Separator)
	loaded, err := packages.Load(&packages.Config{
		Context: ctx, Dir: p.Dir, Env: p.Environ(), Tests: true, Fset: p.fset,
		Mode: packages.LoadAllSyntax | packages.NeedModule,
		ParseFile: func(fset *token.FileSet, path string, source []byte) (*ast.File, error) {
			file, err := parser.ParseFile(fset, path, source, parser.ParseComments|parser.SkipObjectResolution)
			p.sources.Store(path, string(source))
			dir, standard := strings.CutPrefix(filepath.Dir(path), library)
			if standard && !slices.Contains(p.imports, filepath.ToSlash(dir)) {
				dropBodies(file)
			}
			return file, err
		},
	}, ".")
	if err != nil {
		return nil, err
	}
	for _, pkg := range loaded {
		for _, file := range pkg.Syntax {
			if filepath.Base(p.fset.File(file.Pos()).Name()) == glueFile {
				p.root = pkg
				return file, p.index()
			}
		}
	}
	return nil, cmp.Or(p.compileError(ctx), fmt.Errorf("cannot load package %s", p.ImportPath))
}

// dropBodies saves the type checker most of its work on a file whose code is of no interest.
func dropBodies(file *ast.File) {
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok {
			f.Body = nil
		}
	}
}

// errorIn returns the type checker's first complaint about a line of the generated file.
func (p *Package) errorIn(decl ast.Decl) error {
	for _, e := range p.root.TypeErrors {
		if decl.Pos() <= e.Pos && e.Pos <= decl.End() {
			message := p.unalias(e.Msg, func(path string) string { return path })
			if strings.Contains(message, "without instantiation") {
				message += "; name it with its type arguments, as in 'Max[int]'"
			}
			return errors.New(message)
		}
	}
	return nil
}

// compileError returns what the compiler says of the user's package, without the generated file.
func (p *Package) compileError(ctx context.Context) error {
	os.Remove(filepath.Join(p.Dir, glueFile))
	_, err := p.Tree.Go(ctx, "test", "-c", "-vet=off", "-o", os.DevNull, p.ImportPath)
	return err
}
