package source

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// declaration is a function, variable, constant or type. A method counts as one more
// declaration of its type.
type declaration struct {
	place  string // as in "m_test.go:12"
	digest Digest
	uses   []string // names that may be other declarations
}

// declarations are found by their unqualified name.
type declarations map[string][]declaration

// editOf returns the first declaration of a name that an older revision does not have as it is.
func (d declarations) editOf(name string, older declarations) (declaration, bool) {
	for _, decl := range d[name] {
		if !slices.ContainsFunc(older[name], func(old declaration) bool { return old.digest == decl.digest }) {
			return decl, true
		}
	}
	return declaration{}, false
}

// EditedDeclarations names the constants, variables and types of a package that the base declares
// otherwise. It leaves out the tests, and the variables that count as functions.
func (x *Index) EditedDeclarations(pkg string, base *Index) (names []string) {
	now, before := x.contents(pkg), base.contents(pkg)
	if now.others == nil || before.others == nil { // a side lacks the package
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(now.others())) {
		_, edited := now.others().editOf(name, before.others())
		if edited && name != "_" && before.others()[name] != nil && now.byName[pkg+"."+name] == nil {
			names = append(names, name)
		}
	}
	return names
}

// readDeclarations returns the constants, variables and types of the Go files that can be read and parsed.
func readDeclarations(paths []string) declarations {
	d := declarations{}
	for _, path := range paths {
		positions := token.NewFileSet()
		text, _ := os.ReadFile(path) // an empty text does not parse
		parsed, err := parser.ParseFile(positions, path, string(text), parser.SkipObjectResolution)
		if err != nil {
			continue
		}
		for _, decl := range parsed.Decls {
			if _, isFunction := decl.(*ast.FuncDecl); !isFunction {
				d.add(decl, positions.File(parsed.FileStart), text)
			}
		}
	}
	return d
}

func (d declarations) add(decl ast.Decl, file *token.File, text []byte) {
	add := func(name string, node ast.Node) {
		d[name] = append(d[name], declaration{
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
