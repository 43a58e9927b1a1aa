package work

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Source maps positions in one revision's code to its functions.
type Source struct {
	dirs  map[string]string     // by import path
	files map[string][]function // by import path and file name, as profiles name them
}

// function is a top-level declaration with code; closures belong to the one around them.
type function struct {
	name       string
	start, end token.Position
	digest     [sha256.Size]byte
}

// NewSource reads files on demand from the folders of the given import paths.
func NewSource(dirs map[string]string) *Source {
	return &Source{dirs, map[string][]function{}}
}

// at finds no function in a file that cannot be read, such as the target of a //line comment.
func (s *Source) at(file string, line int) (function, bool) {
	functions, seen := s.files[file]
	if pkg, name := path.Split(file); !seen {
		pkg = path.Clean(pkg)
		functions = readFunctions(pkg, filepath.Join(s.dirs[pkg], name))
		s.files[file] = functions
	}
	for _, f := range functions {
		if f.start.Line <= line && line <= f.end.Line {
			return f, true
		}
	}
	return function{}, false
}

func readFunctions(pkg, filename string) []function {
	text, err := os.ReadFile(filename)
	if err != nil {
		return nil
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, filename, text, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	var functions []function
	add := func(name string, node ast.Node) {
		start, end := positions.PositionFor(node.Pos(), false), positions.PositionFor(node.End(), false)
		functions = append(functions, function{pkg + "." + name, start, end, digest(text[start.Offset:end.Offset])})
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch decl := node.(type) {
		case *ast.FuncDecl:
			add(receiver(decl)+decl.Name.Name, decl)
		case *ast.ValueSpec:
			add(decl.Names[0].Name, decl)
		default:
			return true
		}
		return false
	})
	return functions
}

func receiver(decl *ast.FuncDecl) string {
	if decl.Recv == nil || len(decl.Recv.List) == 0 {
		return ""
	}
	name, _, _ := strings.Cut(types.ExprString(decl.Recv.List[0].Type), "[")
	return strings.TrimPrefix(name, "*") + "."
}

// digest ignores comments and layout, which do not make a function edited.
func digest(code []byte) [sha256.Size]byte {
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(code)), code, nil, 0)
	var text []byte
	for {
		switch _, kind, literal := tokens.Scan(); kind {
		case token.EOF:
			return sha256.Sum256(text)
		case token.SEMICOLON, token.COMMA:
		default:
			text = fmt.Appendln(text, kind, literal)
		}
	}
}
