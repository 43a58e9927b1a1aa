package subject

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/lazy"
)

// SplitNames splits a list of names at the commas that stand outside type arguments.
func SplitNames(list string) (names []string) {
	depth, start := 0, 0
	for i, c := range list + "," {
		switch {
		case c == '[':
			depth++
		case c == ']':
			depth--
		case c == ',' && (depth <= 0 || i == len(list)):
			if name := strings.TrimSpace(list[start:i]); name != "" {
				names = append(names, name)
			}
			start = i + 1
		}
	}
	return names
}

// declared is what a package and its tests declare at the top level.
type declared struct {
	internal, external map[string]bool // in the package with its own tests, and in its _test package
	pointerMethods     map[string]bool // as "Type.Method"
}

// readDeclared parses the named files of a folder.
func readDeclared(dir string, internal, external []string) (declared, error) {
	d := declared{map[string]bool{}, map[string]bool{}, map[string]bool{}}
	for _, name := range slices.Concat(internal, external) {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return d, err
		}
		names := d.internal
		if slices.Contains(external, name) {
			names = d.external
		}
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Recv.NumFields() == 1 {
				if star, ok := f.Recv.List[0].Type.(*ast.StarExpr); ok {
					d.pointerMethods[fmt.Sprint(star.X, ".", f.Name)] = true
				}
				continue
			}
			for _, id := range definedBy(decl) {
				names[id.Name] = true
			}
		}
	}
	return d, nil
}

// definedBy returns the names that a top-level declaration defines.
func definedBy(decl ast.Decl) (names []*ast.Ident) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		return []*ast.Ident{decl.Name}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name)
			case *ast.ValueSpec:
				names = append(names, spec.Names...)
			}
		}
	}
	return names
}

var (
	// word is a name with its import path and its selectors.
	word = lazy.Regexp(`[\pL\d_][\pL\d_.~/-]*`)
	// imported splits a word at the first exported name, since a path may hold dots too.
	imported = lazy.Regexp(`^(.+?)\.(\p{Lu}[^/]*)$`)
	// pointerMethod is a method as profiles name it: path.(*Type).Method.
	pointerMethod = lazy.Regexp(`^(.+)\.\(\*(.+)$`)
)

// needsExternal reports whether a name is declared only in the _test package.
func (d declared) needsExternal(name string) bool {
	first, _, _ := strings.Cut(word().FindString(name), ".")
	return d.external[first] && !d.internal[first]
}

// expression turns a name as the user writes it into a Go expression, whose qualifiers come from
// qualify. The import path own is that of the package itself.
func (d declared) expression(name, own string, external bool, qualify func(path string) string) string {
	if d.pointerMethods[name] {
		name = "(*" + strings.Replace(name, ".", ").", 1)
	}
	name = pointerMethod().ReplaceAllString(name, "(*$1.$2")
	return word().ReplaceAllStringFunc(name, func(w string) string {
		first, _, _ := strings.Cut(w, ".")
		parts := imported().FindStringSubmatch(w)
		switch local := !strings.Contains(w, "/"); {
		case local && external && d.external[first], local && !external && d.internal[first]:
			return w
		case local && d.internal[first]:
			return qualify(own) + "." + w
		case parts == nil:
			return w
		case parts[1] == own && !external:
			return parts[2]
		}
		return qualify(parts[1]) + "." + parts[2]
	})
}

var (
	folders        = lazy.Regexp(`[\w.~-]+/`)
	majorVersionIn = lazy.Regexp(`/v\d+\.`)
)

// Labels returns the names without as much of their import paths as leaves them distinct.
func Labels(names []string) []string {
	for kept := 0; ; kept++ {
		var labels []string
		for _, name := range names {
			drop := strings.Count(name, "/") - kept
			if majorVersionIn().MatchString(name) {
				drop--
			}
			labels = append(labels, folders().ReplaceAllStringFunc(name, func(folder string) string {
				if drop--; drop >= 0 {
					return ""
				}
				return folder
			}))
		}
		if slices.Equal(labels, names) || len(slices.Compact(slices.Sorted(slices.Values(labels)))) == len(names) {
			return labels
		}
	}
}
