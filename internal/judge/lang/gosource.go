package lang

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"
)

// standardPackages are those that a solution may use without importing them.
const standardPackages = "bufio bytes cmp container/heap container/list container/ring errors fmt iter log maps " +
	"math math/big math/bits math/rand os reflect regexp runtime slices sort strconv strings sync sync/atomic time " +
	"unicode unicode/utf8"

// completeGo makes a package of a file that may lack its package clause and imports, or have
// imports that it does not use. It also lists the file's functions.
func completeGo(source string) (completed string, functions []string, err error) {
	if clause, err := parser.ParseFile(token.NewFileSet(), "", source, parser.PackageClauseOnly); err == nil {
		source = blankBetween(source, 0, int(clause.Name.End()-clause.FileStart))
		if rest := strings.TrimLeft(source, " \n"); strings.HasPrefix(rest, ";") {
			source = strings.Replace(source, ";", " ", 1)
		}
	}
	const clause, firstLine = "package solution;", "\n//line " + goFile + ":1:1\n"
	source = clause + firstLine + source
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, goFile, source, parser.SkipObjectResolution)
	if err != nil {
		return "", nil, err
	}
	qualifiers := packagesUsed(files, file)
	for _, spec := range slices.Backward(file.Imports) {
		name := importName(spec)
		// A dot import of the standard library may be in use. One from elsewhere could not be built.
		if !qualifiers[name] && (name != "." || strings.Contains(spec.Path.Value, ".")) {
			source = source[:spec.Pos()-file.FileStart] + `_ "unsafe"` + source[spec.End()-file.FileStart:]
		}
		delete(qualifiers, name)
	}
	header := clause
	for standard := range strings.FieldsSeq(standardPackages) {
		if qualifiers[path.Base(standard)] {
			header += fmt.Sprintf("import %q;", standard)
		}
	}
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv == nil {
			functions = append(functions, function.Name.Name)
		}
	}
	return header + source[len(clause):], functions, nil
}

// packagesUsed finds the names before a dot that the file does not declare, as a variable
// called list or heap is no package.
func packagesUsed(files *token.FileSet, file *ast.File) map[string]bool {
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	config := types.Config{Error: func(error) {}} // the compiler reports them, with the imports in place
	config.Check("solution", files, []*ast.File{file}, info)
	used := map[string]bool{}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok {
				if _, imported := info.Uses[name].(*types.PkgName); imported || info.Uses[name] == nil {
					used[name.Name] = true
				}
			}
		}
	}
	return used
}

func importName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	imported, _ := strconv.Unquote(spec.Path.Value)
	return path.Base(strings.TrimSuffix(imported, "/v2"))
}
