package subject

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/ladder/funcs/harness"
)

// AddConstants adds the constants of the versions' source, and some strings from the tests that
// name a version, which are often valid inputs.
func (p *Package) AddConstants(c *harness.Constants) {
	for _, f := range p.Versions {
		for _, d := range f.reach {
			// A table would crowd out the constants that steer the code.
			if d.isFunc() || d.node.End()-d.node.Pos() < 1000 {
				addConstants(c, d.node, d.pkg.TypesInfo)
			}
		}
	}
	for _, f := range p.Versions {
		const mostExamples = 60
		examples := examplesOf(f)
		for i := 0; i < len(examples); i += 1 + len(examples)/mostExamples {
			c.Strings = appendNew(c.Strings, examples[i])
		}
	}
}

// longestString bounds the strings that are taken from source.
const longestString = 200

var formatVerb = lazy.Regexp(`%[+#]?[vqsd]`)

// examplesOf returns the strings in the test files that name f, in its tests and in their tables.
func examplesOf(f *Function) (examples []string) {
	if len(f.reach) == 0 {
		return nil
	}
	name, dir := definedBy(f.reach[0].node)[0].Name, filepath.Dir(f.reach[0].path)
	names := func(node ast.Node) (found bool) {
		for n := range ast.Preorder(node) {
			id, _ := n.(*ast.Ident)
			found = found || id != nil && id.Name == name
		}
		return found
	}
	tests, _ := fs.Glob(os.DirFS(dir), "*_test.go")
	for _, test := range tests {
		source, _ := os.ReadFile(filepath.Join(dir, test))
		file, err := parser.ParseFile(token.NewFileSet(), test, source, parser.SkipObjectResolution)
		if err != nil || isWritten(source) || strings.HasPrefix(test, "solvebench_") || !names(file) {
			continue
		}
		for _, decl := range file.Decls {
			if table, ok := decl.(*ast.GenDecl); ok && table.Tok == token.IMPORT || !ok && !names(decl) {
				continue
			}
			for n := range ast.Preorder(decl) {
				if literal, ok := n.(*ast.BasicLit); ok && literal.Kind == token.STRING && len(literal.Value) <= longestString {
					if text, _ := strconv.Unquote(literal.Value); !formatVerb().MatchString(text) {
						examples = append(examples, text)
					}
				}
			}
		}
	}
	return examples
}

// addConstants adds the value of each constant expression within node.
func addConstants(c *harness.Constants, node ast.Node, info *types.Info) {
	ast.Inspect(node, func(n ast.Node) bool {
		expr, _ := n.(ast.Expr)
		value := info.Types[expr].Value
		switch {
		case value == nil:
			return true
		case value.Kind() == constant.String && len(constant.StringVal(value)) <= longestString:
			c.Strings = appendNew(c.Strings, constant.StringVal(value))
		case value.Kind() == constant.Int:
			if x, fits := constant.Int64Val(value); fits {
				c.Ints = appendNew(c.Ints, x)
			} else if x, fits := constant.Uint64Val(value); fits {
				c.Ints = appendNew(c.Ints, int64(x))
			}
		case value.Kind() == constant.Float:
			if x, _ := constant.Float64Val(value); !math.IsInf(x, 0) {
				c.Floats = appendNew(c.Floats, x)
			}
		}
		return false
	})
}

// appendNew appends x unless the list has it or is full.
func appendNew[T comparable](list []T, x T) []T {
	const most = 250
	if len(list) >= most || slices.Contains(list, x) {
		return list
	}
	return append(list, x)
}
