//go:build !mutation

package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strings"
)

// swaps gives each operator its replacements. A comparison is moved by one, and negated.
var swaps = map[token.Token][]token.Token{
	token.ADD: {token.SUB}, token.SUB: {token.ADD}, token.MUL: {token.QUO}, token.QUO: {token.MUL}, token.REM: {token.QUO},
	token.AND: {token.OR}, token.OR: {token.AND}, token.XOR: {token.OR}, token.AND_NOT: {token.AND},
	token.SHL: {token.SHR}, token.SHR: {token.SHL}, token.LAND: {token.LOR}, token.LOR: {token.LAND},
	token.LSS: {token.LEQ, token.GEQ}, token.LEQ: {token.LSS, token.GTR},
	token.GTR: {token.GEQ, token.LEQ}, token.GEQ: {token.GTR, token.LSS},
	token.EQL: {token.NEQ}, token.NEQ: {token.EQL}, token.INC: {token.DEC}, token.DEC: {token.INC},
	token.ADD_ASSIGN: {token.SUB_ASSIGN}, token.SUB_ASSIGN: {token.ADD_ASSIGN},
	token.AND_ASSIGN: {token.OR_ASSIGN}, token.OR_ASSIGN: {token.AND_ASSIGN}, token.AND_NOT_ASSIGN: {token.AND_ASSIGN},
}

var opposites = map[string]string{"min": "max", "max": "min", "true": "false", "false": "true", "break": "continue", "continue": "break"}

// entriesPerTable keeps a large table from outweighing the code.
const entriesPerTable = 8

// offset is valid for the only file in a file set.
func offset(pos token.Pos) int { return int(pos) - 1 }

func (s *source) findGoMutants() error {
	file, err := parser.ParseFile(token.NewFileSet(), s.path, s.text, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	constants := constantsIn(filepath.Dir(s.path))
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok && function.Body != nil {
			u := s.addUnit(&unit{name: function.Name.Name, start: offset(function.Body.Lbrace) + 1, end: offset(function.Body.Rbrace)})
			if results := function.Type.Results; results != nil {
				u.results = s.of(results)
			}
			ast.Inspect(function.Body, func(node ast.Node) bool { return s.mutateNode(u, node, constants) })
		} else if general, ok := declaration.(*ast.GenDecl); ok && general.Tok == token.VAR {
			for _, spec := range general.Specs {
				s.mutateTable(spec.(*ast.ValueSpec))
			}
		}
	}
	return nil
}

func (s *source) of(node ast.Node) string { return s.text[offset(node.Pos()):offset(node.End())] }

// constantsIn names the constants that a package declares outside its functions.
func constantsIn(dir string) map[string]bool {
	names := map[string]bool{}
	paths, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			continue // the build reports it
		}
		for _, declaration := range file.Decls {
			if general, ok := declaration.(*ast.GenDecl); ok && general.Tok == token.CONST {
				for _, spec := range general.Specs {
					for _, name := range spec.(*ast.ValueSpec).Names {
						names[name.Name] = true
					}
				}
			}
		}
	}
	return names
}

// mutateNode adds the mutants of a node, and reports whether to visit its children. Those that do not
// compile are dropped later.
func (s *source) mutateNode(u *unit, node ast.Node, constants map[string]bool) bool {
	replace := func(node ast.Node, with string) {
		s.addMutant(u, offset(node.Pos()), offset(node.End()), with, brief(s.of(node))+" → "+brief(with))
	}
	swap := func(at token.Pos, operator token.Token) {
		for _, other := range swaps[operator] {
			s.addMutant(u, offset(at), offset(at)+len(operator.String()), " "+other.String()+" ", fmt.Sprint(operator, " → ", other))
		}
	}
	switch node := node.(type) {
	case *ast.BinaryExpr:
		swap(node.OpPos, node.Op)
	case *ast.AssignStmt:
		swap(node.TokPos, node.Tok)
	case *ast.IncDecStmt:
		swap(node.TokPos, node.Tok)
	case *ast.UnaryExpr:
		if node.Op == token.NOT || node.Op == token.SUB || node.Op == token.XOR {
			replace(node, s.of(node.X))
		}
	case *ast.BasicLit:
		if node.Kind == token.INT {
			replace(node, "("+node.Value+"+1)")
		}
	case *ast.BranchStmt:
		if other, ok := opposites[s.of(node)]; ok {
			replace(node, other)
		}
	case *ast.Ident:
		if other, ok := opposites[node.Name]; ok {
			replace(node, other)
		} else if constants[node.Name] {
			replace(node, "("+node.Name+"+1)")
		}
	case *ast.SelectorExpr: // the limits of an integer move outwards
		if name := s.of(node); strings.HasPrefix(name, "math.Max") {
			replace(node, "("+name+"+1)")
		} else if strings.HasPrefix(name, "math.Min") {
			replace(node, "("+name+"-1)")
		}
	case *ast.BlockStmt:
		for _, statement := range node.List {
			if hasOnlyAnEffect(statement) {
				s.addMutant(u, offset(statement.Pos()), offset(statement.End()), "", "drop "+brief(s.of(statement)))
			}
		}
	}
	return true
}

func hasOnlyAnEffect(statement ast.Stmt) bool {
	switch statement := statement.(type) {
	case *ast.AssignStmt:
		return statement.Tok != token.DEFINE
	case *ast.ExprStmt, *ast.IncDecStmt:
		return true
	}
	return false
}

func brief(code string) string {
	const longest = 50
	if words := []rune(strings.Join(strings.Fields(code), " ")); len(words) > longest {
		return string(words[:longest]) + "…"
	}
	return strings.Join(strings.Fields(code), " ")
}

// mutateTable flips one bit in each of a few entries of an array of numbers.
func (s *source) mutateTable(spec *ast.ValueSpec) {
	if len(spec.Values) != 1 {
		return
	}
	literal, ok := spec.Values[0].(*ast.CompositeLit)
	if !ok || len(literal.Elts) < entriesPerTable {
		return
	}
	u := s.addUnit(&unit{name: spec.Names[0].Name, isTable: true})
	for k := range entriesPerTable {
		i := (k*len(literal.Elts) + k*k) / entriesPerTable % len(literal.Elts)
		change := fmt.Sprintf("%s[%d] ^= 1 << %d", u.name, i, k)
		s.addMutant(u, offset(literal.Elts[i].Pos()), offset(literal.Elts[i].End()), change, change)
	}
}

// mutantFile is the name under which the compiler reports an error in a mutant.
const mutantFile = "mutant-%d.go"

// wovenGo puts each mutant's copy of the body in a function literal, ahead of the real one.
func (s *source) wovenGo(u *unit) string {
	var text strings.Builder
	fmt.Fprintf(&text, "\nif mutantID >= %d && mutantID <= %d {\nswitch mutantID {\n", u.trap, u.mutants[len(u.mutants)-1].id)
	fmt.Fprintf(&text, "case %d:\npanic(\"trap\")\n", u.trap)
	for _, m := range u.mutants {
		call := fmt.Sprintf("func() %s {%s}()", u.results, s.body(u, m))
		if u.results == "" {
			call += "; return"
		} else {
			call = "return " + call
		}
		fmt.Fprintf(&text, "case %d:\n//line "+mutantFile+":1\n%s\n", m.id, m.id, call)
	}
	fmt.Fprintf(&text, "}\n}\n//line %s:%d\n", filepath.Base(s.path), strings.Count(s.text[:u.start], "\n")+1)
	return text.String() + s.text[u.start:u.end]
}

func tableMutants(u *unit) string {
	text := fmt.Sprintf("\nfunc init() {\nswitch mutantID {\ncase %d:\nclear(%s[:])\n", u.trap, u.name)
	for _, m := range u.mutants {
		text += fmt.Sprintf("case %d:\n//line "+mutantFile+":1\n%s\n", m.id, m.id, m.replacement)
	}
	return text + "}\n}\n"
}

// chooser is the file that declares mutantID in a package.
func chooser(pkg string) string {
	return "package " + pkg + `

import (
	"os"
	"strconv"
)

var mutantID, _ = strconv.Atoi(os.Getenv("MUTANT"))
`
}
