// Package source finds the functions of one revision's own packages, by name or by the positions
// that profiles and coverage counters give, and tells which of them were edited. From those
// profiles it also reads how often each function runs (counts.go), and its share of the time (shares.go).
package source

import (
	"crypto/sha256"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/solvebench/internal/base/lazy"
)

// Digest stands for a piece of code, whatever its comments and layout.
type Digest = [sha256.Size]byte

// Function is a top-level declaration with code. A closure belongs to the one around it.
type Function struct {
	Package string // import path
	Name    string // with the package, as in "example.com/m.List.Len"
	File    string
	Line    int
	Digest  Digest

	lines      []string // from Line on
	column     int      // at which it starts
	lastColumn int
}

// InTest reports whether the function is declared in a test file.
func (f *Function) InTest() bool { return isTestFile(f.File) }

func isTestFile(name string) bool { return strings.HasSuffix(name, "_test.go") }

// Place is one line of a function, counted in the file as it is, whatever //line comments say.
type Place struct {
	*Function
	Line int
}

// Text returns the line without its indentation.
func (p Place) Text() string { return strings.TrimSpace(p.lines[p.Line-p.Function.Line]) }

// Index reads packages when they are first asked for. It is safe for concurrent use.
type Index struct {
	packages map[string]func() *contents // by import path
	paths    map[string]string           // import paths by folder, with slashes
}

// NewIndex covers the packages whose folders are given by import path.
func NewIndex(dirs map[string]string) *Index {
	x := &Index{map[string]func() *contents{}, map[string]string{}}
	for pkg, dir := range dirs {
		x.packages[pkg] = sync.OnceValue(func() *contents { return readPackage(pkg, dir) })
		x.paths[filepath.ToSlash(dir)] = pkg
	}
	return x
}

func (x *Index) contents(pkg string) *contents {
	if read, known := x.packages[pkg]; known {
		return read()
	}
	return &contents{}
}

// AtBlock returns the function that holds a block of a coverage profile, which names a file as
// IMPORTPATH/FILE.
func (x *Index) AtBlock(file string, line, column int) (*Function, bool) {
	places := x.contents(path.Dir(file)).at(path.Base(file), line)
	for _, p := range places {
		first, last := p.Line == p.Function.Line, p.Line == p.Function.Line+len(p.lines)-1
		if (!first || column >= p.column) && (!last || column <= p.lastColumn) {
			return p.Function, true
		}
	}
	if len(places) == 0 {
		return nil, false
	}
	return places[0].Function, true // after a //line comment, columns are unknown
}

// moduleVersion is what -trimpath puts after the path of a module other than the main one.
var moduleVersion = lazy.Regexp(`@[^/]*`)

// AtFrame returns the place of a frame in a profile, given the linker's name for its function.
func (x *Index) AtFrame(symbol, file string, line int) (Place, bool) {
	name, dir := NameOf(symbol), path.Dir(file)
	symbolPackage, _ := splitSymbol(symbol)
	// A //line comment can name a file in any folder, which leaves the function's name to go by.
	for _, pkg := range []string{x.paths[dir], moduleVersion().ReplaceAllString(dir, ""), strings.TrimSuffix(symbolPackage, "_test")} {
		places := x.contents(pkg).at(path.Base(file), line)
		if len(places) > 0 {
			named := slices.IndexFunc(places, func(p Place) bool { return strings.HasPrefix(name+".", p.Name+".") })
			return places[max(0, named)], true
		}
	}
	return Place{}, false
}

// Has reports whether x has a namesake of a function of another revision.
func (x *Index) Has(f *Function) bool { return x.contents(f.Package).byName[f.Name] != nil }

// Edited reports whether a function of another revision has no namesake in x with the same code.
func (x *Index) Edited(f *Function) bool {
	return !slices.ContainsFunc(x.contents(f.Package).byName[f.Name], func(old *Function) bool { return old.Digest == f.Digest })
}

// HasLine reports whether the namesake in x of the place's function has a line with the same text.
func (x *Index) HasLine(p Place) bool {
	return slices.ContainsFunc(x.contents(p.Package).byName[p.Name], func(f *Function) bool {
		return slices.ContainsFunc(f.lines, func(line string) bool { return strings.TrimSpace(line) == p.Text() })
	})
}

// Functions lists a package's functions in the order of its files, whatever their build tags.
func (x *Index) Functions(pkg string) []*Function { return x.contents(pkg).functions }

var pointerReceiver = strings.NewReplacer("(*", "", ")", "")

// NameOf turns the linker's name for a function into one like [Function.Name]. The name of a
// closure keeps its suffix.
func NameOf(symbol string) string {
	pkg, rest := splitSymbol(symbol)
	if pkg == "" {
		return symbol
	}
	var name strings.Builder
	depth := 0
	for _, r := range rest {
		switch {
		case r == '[':
			depth++
		case r == ']':
			depth--
		case depth == 0:
			name.WriteRune(r)
		}
	}
	return pkg + "." + pointerReceiver.Replace(name.String())
}

// splitSymbol relies on the linker's escaping of dots in the last element of an import path.
func splitSymbol(symbol string) (pkg, rest string) {
	plain, _, _ := strings.Cut(symbol, "[")
	start := strings.LastIndexByte(plain, '/') + 1
	dot := strings.IndexByte(plain[start:], '.')
	if dot < 0 {
		return "", symbol
	}
	pkg, err := url.PathUnescape(symbol[:start+dot])
	if err != nil {
		return "", symbol
	}
	return pkg, symbol[start+dot+1:]
}
