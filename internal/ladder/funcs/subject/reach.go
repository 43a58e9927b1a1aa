package subject

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A declaration is a top-level declaration in some package.
type declaration struct {
	node ast.Decl
	pkg  *packages.Package
	path string // of its file
}

func (d *declaration) inTest() bool { return strings.HasSuffix(d.path, "_test.go") }

func (d *declaration) isFunc() bool {
	_, is := d.node.(*ast.FuncDecl)
	return is
}

func (d *declaration) isInit() bool {
	f, is := d.node.(*ast.FuncDecl)
	return is && f.Recv == nil && f.Name.Name == "init"
}

func (d *declaration) isAssembly() bool {
	f, is := d.node.(*ast.FuncDecl)
	return is && f.Body == nil
}

func (d *declaration) isVar() bool {
	group, is := d.node.(*ast.GenDecl)
	return is && group.Tok == token.VAR
}

func inSourceOrder(a, b *declaration) int {
	return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.node.Pos(), b.node.Pos()))
}

// methods returns the methods of the types that d declares.
func (d *declaration) methods() (methods []*types.Func) {
	for _, id := range definedBy(d.node) {
		if obj, ok := d.pkg.TypesInfo.Defs[id].(*types.TypeName); ok {
			if named, ok := obj.Type().(*types.Named); ok {
				methods = slices.AppendSeq(methods, named.Methods())
			}
		}
	}
	return methods
}

// index notes the declaration of each object that a version may refer to. Of the standard library
// it takes only the packages that the user named.
func (p *Package) index() error {
	p.decls, p.standard = map[types.Object]*declaration{}, map[string]bool{}
	packages.Visit([]*packages.Package{p.root}, nil, func(pkg *packages.Package) {
		if pkg.PkgPath == p.harnessPath() {
			p.harness = pkg
		}
		p.standard[pkg.PkgPath] = pkg.Module == nil && pkg != p.root
		if p.standard[pkg.PkgPath] && !slices.Contains(p.imports, pkg.PkgPath) {
			return
		}
		for _, file := range pkg.Syntax {
			for _, node := range file.Decls {
				d := &declaration{node: node, pkg: pkg, path: p.fset.Position(node.Pos()).Filename}
				for _, id := range definedBy(node) {
					p.decls[pkg.TypesInfo.Defs[id]] = d
				}
			}
		}
	})
	delete(p.decls, nil)
	for _, path := range p.imports {
		if pkg := p.root.Imports[path]; pkg == nil {
			return fmt.Errorf("cannot import %s", path)
		} else if len(pkg.GoFiles) == 0 && len(pkg.Errors) > 0 {
			return fmt.Errorf("%s is neither declared in package %s nor a package that it can import: %s",
				path, p.ImportPath, pkg.Errors[0].Msg)
		}
	}
	return nil
}

// origin returns the declared object of which obj may be an instance.
func origin(obj types.Object) types.Object {
	if f, ok := obj.(*types.Func); ok {
		return f.Origin()
	}
	return obj
}

// uses returns the declarations that a node of pkg names.
func (p *Package) uses(node ast.Node, pkg *packages.Package) (used []*declaration) {
	for n := range ast.Preorder(node) {
		if id, ok := n.(*ast.Ident); ok && p.decls[origin(pkg.TypesInfo.Uses[id])] != nil {
			used = append(used, p.decls[origin(pkg.TypesInfo.Uses[id])])
		}
	}
	return used
}

// reachable returns the declarations that an expression of the generated file refers to, at any
// remove, with its function first.
func (p *Package) reachable(expr ast.Expr) []*declaration {
	named := p.uses(expr, p.root)
	if i := slices.IndexFunc(named, (*declaration).isFunc); i > 0 {
		named[0], named[i] = named[i], named[0]
	}
	return p.closure(nil, named...)
}

// closure returns the given declarations and all that they refer to. It follows no call through an
// interface, and none into the standard library. If withMethods is not nil, the types that it accepts
// bring all their methods.
func (p *Package) closure(withMethods func(*declaration) bool, start ...*declaration) (reach []*declaration) {
	seen := map[*declaration]bool{nil: true}
	add := func(d *declaration) {
		if !seen[d] {
			seen[d], reach = true, append(reach, d)
		}
	}
	for _, d := range start {
		add(d)
	}
	for i := 0; i < len(reach); i++ {
		for _, d := range p.uses(reach[i].node, reach[i].pkg) {
			if d.pkg == reach[i].pkg || !p.standard[d.pkg.PkgPath] {
				add(d)
			}
		}
		if withMethods != nil && withMethods(reach[i]) {
			for _, method := range reach[i].methods() {
				add(p.decls[method])
			}
		}
	}
	return reach
}

// place returns a declaration's file as the user knows it.
func (p *Package) place(d *declaration) string {
	if m := d.pkg.Module; m == nil || !m.Main {
		return d.pkg.PkgPath + "/" + filepath.Base(d.path)
	}
	return p.Side.Name(d.path)
}

// span returns the text of a declaration with its comment, and the position at which it starts.
func (p *Package) span(d *declaration) (text string, start token.Pos) {
	var doc *ast.CommentGroup
	switch node := d.node.(type) {
	case *ast.FuncDecl:
		doc = node.Doc
	case *ast.GenDecl:
		doc = node.Doc
	}
	if start = d.node.Pos(); doc != nil {
		start = doc.Pos()
	}
	file := p.fset.File(start)
	source, _ := p.sources.Load(file.Name())
	return source.(string)[file.Offset(start):file.Offset(d.node.End())], start
}

// Source returns where a function is declared, and its text with that of its nearest helpers.
func (p *Package) Source(f *Function) (place, text string) {
	const mostLines = 300
	var texts []string
	for i, d := range f.reach {
		if i == 0 {
			place = fmt.Sprint(p.place(d), ":", p.fset.Position(d.node.Pos()).Line)
		}
		next, _ := p.span(d)
		if i == 0 || d.isFunc() && strings.Count(text+next, "\n") <= mostLines {
			texts = append(texts, next)
			text = strings.Join(texts, "\n\n")
		}
	}
	return place, text
}
