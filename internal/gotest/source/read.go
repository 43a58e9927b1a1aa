package source

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/solvebench/internal/base/lazy"
)

// contents is what the files of one package declare.
type contents struct {
	functions []*Function
	byName    map[string][]*Function // init, and files with opposite build tags, can share a name
	// exact holds each line as the compiler names it, after any //line comment. The cover tool names
	// lines in other ways as well, which are in loose.
	exact, loose map[position][]Place
	inTests      declarations
	// others are the declarations outside the tests that are no functions. They are read on first use, as
	// they may be large tables, and only the cause of a regression needs them.
	others func() declarations
}

type position struct {
	file string // without its folder
	line int
}

func (c *contents) at(file string, line int) []Place {
	if places := c.exact[position{file, line}]; places != nil {
		return places
	}
	return c.loose[position{file, line}]
}

// readPackage reads the Go and assembly files in dir. It leaves out one that cannot be read or parsed,
// since no build used it.
func readPackage(pkg, dir string) *contents {
	c := &contents{nil, map[string][]*Function{}, map[position][]Place{}, map[position][]Place{}, declarations{}, nil}
	var goFiles []string
	c.others = sync.OnceValue(func() declarations { return readDeclarations(goFiles) })
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		read, known := map[string]func(string, string, []byte){".go": c.readGo, ".s": c.readAssembly}[filepath.Ext(path)]
		if !known {
			continue
		}
		if filepath.Ext(path) == ".go" && !isTestFile(path) {
			goFiles = append(goFiles, path)
		}
		if text, err := os.ReadFile(path); err == nil {
			read(pkg, path, text)
		}
	}
	return c
}

func (c *contents) readGo(pkg, path string, text []byte) {
	positions := token.NewFileSet()
	parsed, err := parser.ParseFile(positions, path, text, parser.SkipObjectResolution|parser.ParseComments)
	if err != nil {
		return
	}
	file, lines := positions.File(parsed.FileStart), strings.Split(string(text), "\n")
	add := func(name string, node ast.Node) {
		start, end := file.PositionFor(node.Pos(), false), file.PositionFor(node.End(), false)
		f := &Function{pkg, pkg + "." + name, path, start.Line, digest(text[start.Offset:end.Offset]),
			lines[start.Line-1 : end.Line], start.Column, end.Column}
		c.add(f, func(line int) position {
			at := file.Position(file.LineStart(line))
			return position{filepath.Base(at.Filename), at.Line}
		})
	}
	for _, decl := range parsed.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Body != nil {
				add(strings.TrimPrefix(receiver(decl)+"."+decl.Name.Name, "."), decl)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if value, ok := spec.(*ast.ValueSpec); ok && holdsClosure(value) {
					add(value.Names[0].Name, value)
				}
			}
		}
		if isTestFile(path) {
			c.inTests.add(decl, file, text)
		}
	}
}

// add records a function, given how the compiler names each of its lines.
func (c *contents) add(f *Function, named func(line int) position) {
	c.functions, c.byName[f.Name] = append(c.functions, f), append(c.byName[f.Name], f)
	for line := f.Line; line < f.Line+len(f.lines); line++ {
		at, place := named(line), Place{f, line}
		c.exact[at] = append(c.exact[at], place)
		for _, other := range []position{{named(f.Line).file, at.line}, {filepath.Base(f.File), line}} {
			if other != at {
				c.loose[other] = append(c.loose[other], place)
			}
		}
	}
}

var assemblyFunction = lazy.Regexp(`^\s*TEXT\s+[^·(]*?·?(\w+)(<\w*>)?\(SB\)`)

func (c *contents) readAssembly(pkg, path string, text []byte) {
	lines := strings.Split(string(text), "\n")
	for start, line := range lines {
		if match := assemblyFunction().FindStringSubmatch(line); match != nil {
			body := lines[start:]
			if next := slices.IndexFunc(body[1:], assemblyFunction().MatchString); next >= 0 {
				body = body[:next+1]
			}
			f := &Function{Package: pkg, Name: pkg + "." + match[1], File: path, Line: start + 1, lines: body}
			f.Digest = digest([]byte(strings.Join(body, "\n")))
			c.add(f, func(line int) position { return position{filepath.Base(path), line} })
		}
	}
}

func holdsClosure(node ast.Node) bool {
	for inner := range ast.Preorder(node) {
		if _, ok := inner.(*ast.FuncLit); ok {
			return true
		}
	}
	return false
}

// receiver returns the name of a method's type, or "" for a function.
func receiver(decl *ast.FuncDecl) string {
	if decl.Recv == nil || len(decl.Recv.List) == 0 {
		return ""
	}
	name, _, _ := strings.Cut(types.ExprString(decl.Recv.List[0].Type), "[")
	return strings.TrimPrefix(name, "*")
}

// digest returns a hash of some code, without its comments and layout.
func digest(code []byte) Digest {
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
