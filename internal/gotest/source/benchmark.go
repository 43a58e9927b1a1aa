package source

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"path/filepath"
	"slices"
)

// declaration is a function, variable, constant or type in a test file. A method counts as one
// more declaration of its type.
type declaration struct {
	place  string // as in "m_test.go:12"
	digest Digest
	uses   []string // names that may be other declarations
}

func (c *contents) declareInTest(decl ast.Decl, file *token.File, text []byte) {
	add := func(name string, node ast.Node) {
		c.inTests[name] = append(c.inTests[name], declaration{
			fmt.Sprintf("%s:%d", filepath.Base(file.Name()), file.PositionFor(node.Pos(), false).Line),
			digest(text[file.Offset(node.Pos()):file.Offset(node.End())]), freeNames(node),
		})
	}
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		add(cmp.Or(receiver(decl), decl.Name.Name), decl)
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				add(spec.Name.Name, spec)
			case *ast.ValueSpec:
				var node ast.Node = spec
				if decl.Tok == token.CONST && len(spec.Values) == 0 {
					node = decl // its value comes from the lines above it
				}
				for _, name := range spec.Names {
					add(name.Name, node)
				}
			}
		}
	}
}

// freeNames returns the names that a declaration uses and does not define itself.
func freeNames(node ast.Node) []string {
	var used []string
	defined, selected := map[string]bool{"_": true}, map[*ast.Ident]bool{}
	define := func(names ...ast.Expr) {
		for _, name := range names {
			if name, ok := name.(*ast.Ident); ok {
				defined[name.Name] = true
			}
		}
	}
	for inner := range ast.Preorder(node) {
		switch inner := inner.(type) {
		case *ast.AssignStmt:
			if inner.Tok == token.DEFINE {
				define(inner.Lhs...)
			}
		case *ast.RangeStmt:
			if inner.Tok == token.DEFINE {
				define(inner.Key, inner.Value)
			}
		case *ast.ValueSpec:
			for _, name := range inner.Names {
				define(name)
			}
		case *ast.Field:
			for _, name := range inner.Names {
				define(name)
			}
		case *ast.SelectorExpr:
			selected[inner.Sel] = true
		case *ast.Ident:
			if !selected[inner] {
				used = append(used, inner.Name)
			}
		}
	}
	return slices.DeleteFunc(used, func(name string) bool { return defined[name] })
}

// Benchmark is a benchmark function, with all that it uses from the test files of its package.
type Benchmark struct {
	pkg   string
	names []string
	from  *contents
}

// Benchmark finds the top-level benchmark function of that name.
func (x *Index) Benchmark(pkg, name string) Benchmark {
	b := Benchmark{pkg, []string{name}, x.contents(pkg)}
	for i := 0; i < len(b.names); i++ {
		for _, decl := range b.from.inTests[b.names[i]] {
			for _, used := range decl.uses {
				if b.from.inTests[used] != nil && !slices.Contains(b.names, used) {
					b.names = append(b.names, used)
				}
			}
		}
	}
	return b
}

// EditsSince lists the benchmark's declarations that are new or differ in the base, each as
// "helper (m_test.go:12)".
func (b Benchmark) EditsSince(base *Index) (edits []string) {
	for _, name := range b.names {
		before := base.contents(b.pkg).inTests[name]
		for _, decl := range b.from.inTests[name] {
			if !slices.ContainsFunc(before, func(old declaration) bool { return old.digest == decl.digest }) {
				edits = append(edits, fmt.Sprintf("%s (%s)", name, decl.place))
				break
			}
		}
	}
	return edits
}
