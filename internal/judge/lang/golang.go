package lang

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/solvebench/internal/base/lazy"
)

const goFile = "users_solution.go"

func golang() *Language {
	return &Language{
		Name: "Go", ids: []string{"go", "golang"}, extensions: []string{".go"},
		tools: []string{"go"}, install: "Go", variables: "GOROOT GOPATH GOCACHE GOENV GOENV_ROOT GOENV_VERSION",
		signature: signature{
			usage: "func NAME(PARAMS) RESULT", number: "NAME int", row: "NAME []int",
			results: byAnswer{boolean: "bool", integer: "int", word: "string"}, comment: "//",
			starter: "package main\n\nfunc NAME(PARAMS) RESULT {\n\treturn ZERO\n}",
		},
		syntax: syntax{
			commentOrLiteral: backquoteCommentOrLiteral,
			ends:             endsAtLine,
			forms: []form{
				newForm(statement, `func\s+init\b`),
				newForm(declaration, `(?P<heading>(?:func|type)\s+(?P<names>\w+))|func\s*\((?:\w+\s+|\w+\s*\*|\*)?[\s*]*(?P<names>\w+)`),
				newForm(statement, `(?:var|const)\s+(?P<names>\w+)`),
			},
		},
		file: goFile, compile: (*build).compileGo, modes: []mode{counted},
		noise:    lazy.Regexp(`(?m)^# .*\n|(\.[/\\])?\bsolution[/\\]`),
		ownError: lazy.Regexp(goFile),
		crashes:  []pattern{lazy.Regexp(`(?:panic|fatal error): .*`)},
		otherFiles: otherFiles{
			unknown:   lazy.Regexp(`undefined: (\w+)|provid(?:es|ing) package ([^\s;:]+)|package (\S+) is not in (?:std|GOROOT)`),
			imports:   lazy.Regexp(`(?m)^[ \t]*(?:import[ \t]*\(?[ \t]*)?(?:(\.)[ \t]*|\w+[ \t]+)?"[\w.-]+/[\w./-]+"`),
			isLibrary: lazy.Regexp(`"(?:container|math|sync|unicode)/`),
			find:      (*build).findInPackage,
		},
	}
}

const (
	goCall = `package solution

type SolvebenchAnswer = %s

var SolvebenchCounters []uint32

func SolvebenchCall(solvebenchRow, solvebenchNumbers []int) SolvebenchAnswer { return %s(%s) }
`
	goCounters = "func init() { SolvebenchCounters = solvebenchCover.Count[:] }\n"
)

// compileGo puts the solution in a package of its own, so that none of its names meets the harness's.
// It counts steps with `go tool cover`.
func (b *build) compileGo(ctx context.Context) (*exec.Cmd, error) {
	source, functions, err := completeGo(b.source)
	if err != nil {
		return nil, toolError(err.Error())
	}
	methods := findMethods(b.game, functions)
	if methods == nil {
		return nil, b.missingMethod()
	}
	call := fmt.Sprintf(goCall, b.resultType(), methods[0], b.arguments("solvebenchRow", "solvebenchNumbers"))
	if b.mode == counted {
		call += goCounters
		b.write("plain/"+goFile, source)
		err = b.runGo(ctx, "tool", "cover", "-mode=count", "-var=solvebenchCover", "-o", "solution/"+goFile, "plain/"+goFile)
	} else {
		b.write("main.go", harness("main.go.txt"))
		b.write("solution/"+goFile, source)
		err = b.runGo(ctx, "mod", "init", "judged")
	}
	if err != nil {
		return nil, err
	}
	b.write("solution/"+callFile+".go", call)
	// A soft limit makes the collector work before garbage can count against the solution.
	settings := []string{fmt.Sprint("GOMEMLIMIT=", b.limits.Memory/4*3), "GOTRACEBACK=single"}
	command := b.command(settings, b.executable(), strconv.Itoa(stackBytes), strconv.Itoa(numbersOf(b.game)))
	return command, b.runGo(ctx, "build", "-ldflags=-w", "-o", b.executable(), ".")
}

func (b *build) runGo(ctx context.Context, args ...string) error {
	// The user's settings for other projects must not reach this one, and nothing is downloaded.
	settings := []string{"GOFLAGS=-buildvcs=false", "GOWORK=off", "GO111MODULE=on", "GOTOOLCHAIN=local", "GOPROXY=off", "CGO_ENABLED=0"}
	if _, err := os.UserCacheDir(); err != nil && os.Getenv("GOCACHE") == "" {
		settings = append(settings, "GOCACHE="+filepath.Join(b.dir, "cache"))
	}
	return b.run(ctx, settings, b.tool, args...)
}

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

// packagesUsed returns the names before a dot that the file does not declare. A variable
// called list or heap is not a package.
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
