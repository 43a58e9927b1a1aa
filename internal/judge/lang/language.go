package lang

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.com/solvebench/impl"
)

// Language is a language that solutions may be written in.
type Language struct {
	Name string // as people write it

	ids        []string // as --language takes it, the usual one first
	extensions []string // the usual one first
	tools      []string // the names of its compiler or interpreter, the preferred one first
	install    string   // what provides them
	spelling   spelling
	syntax     syntax
	// detach, if set, blanks what ties a solution to types in other files of its project.
	detach  func(game impl.Game, source string) string
	compile func(*build, context.Context) (launcher, error)
}

// The languages "python2" and "python3" are Python with the version stated.
func languages() []Language {
	split := strings.Fields
	python := Language{Name: "Python", ids: split("python py"), extensions: split(".py .python"),
		tools: python3Tools(), install: "Python 3",
		spelling: pythonSpelling(), syntax: pythonSyntax, detach: withoutImportedBase, compile: (*build).anyPython}
	python2, python3 := python, python
	python2.Name, python2.ids, python2.extensions = python2Name, split("python2 py2"), split(".py2 .python2")
	python2.tools, python2.install = python2Tools(), python2Name
	python2.spelling, python2.compile = python2Spelling(), (*build).python2
	python3.ids, python3.extensions, python3.compile = split("python3 py3"), split(".py3 .python3"), (*build).python3
	return []Language{
		{Name: "Go", ids: split("go golang"), extensions: split(".go"), tools: split("go"), install: "Go",
			spelling: goSpelling(), syntax: goSyntax, compile: (*build).golang},
		python,
		{Name: "Java", ids: split("java"), extensions: split(".java"), tools: split("javac"), install: "a JDK",
			spelling: javaSpelling(), syntax: javaSyntax, detach: withoutJavaProject, compile: (*build).java},
		{Name: "C++", ids: split("cpp c++"), extensions: split(".cpp .cc .cxx .c++"), tools: cppTools(), install: "g++ or clang++",
			spelling: cppSpelling(), syntax: cppSyntax, compile: (*build).cpp},
		{Name: "JavaScript", ids: split("javascript js"), extensions: split(".js .mjs .cjs"), tools: nodeTools(), install: "Node.js",
			spelling: javaScriptSpelling(), syntax: scriptSyntax, compile: (*build).javaScript},
		{Name: "TypeScript", ids: split("typescript ts"), extensions: split(".ts .mts .cts"), tools: nodeTools(), install: "Node.js",
			spelling: typeScriptSpelling(), syntax: scriptSyntax, compile: (*build).typeScript},
		{Name: "Rust", ids: split("rust rs"), extensions: split(".rs"), tools: split("rustc"), install: "Rust",
			spelling: rustSpelling(), syntax: rustSyntax, detach: withoutCrateTraits, compile: (*build).rust},
		python2,
		python3,
	}
}

// Extensions lists the usual ending of a file in each language, for people.
const Extensions = ".go, .py, .java, .cpp, .js, .ts or .rs"

// IDs lists the usual name of each language on a command line.
func IDs() []string {
	var ids []string
	for _, language := range languages() {
		ids = append(ids, language.ID())
	}
	return ids
}

// ID is the usual name of the language on a command line.
func (l *Language) ID() string { return l.ids[0] }

// Named returns the language that a user has typed the name of.
func Named(name string) (*Language, error) {
	for _, language := range languages() {
		if slices.Contains(language.ids, strings.ToLower(strings.ReplaceAll(name, " ", ""))) {
			return &language, nil
		}
	}
	return nil, fmt.Errorf("unknown language %q; choose %s", name, english.WordSeries(IDs(), "or"))
}

// Of returns the language of a file by its ending, or nil if it is none of ours.
func Of(path string) *Language {
	for _, language := range languages() {
		if slices.Contains(language.extensions, strings.ToLower(filepath.Ext(path))) {
			return &language
		}
	}
	return nil
}

// Narrowed returns stated if that is a version of l, and otherwise l. Stated may be nil.
func (l *Language) Narrowed(stated *Language) *Language {
	if stated != nil && strings.TrimRight(stated.ID(), "23") == l.ID() {
		return stated
	}
	return l
}

// FindTool returns the path of the compiler, or an error that says what to install.
func (l *Language) FindTool() (string, error) {
	if tools := installed(l.tools); tools != nil {
		return tools[0], nil
	}
	return "", &Unusable{Reason: fmt.Sprintf("%s is not on the PATH; install %s to judge %s", l.tools[0], l.install, l.Name)}
}

// installed returns the paths of those programs that are on the PATH.
func installed(names []string) []string {
	var paths []string
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			paths = append(paths, path)
		}
	}
	return paths
}

// versioned returns names such as "g++-14", from the newest version down.
func versioned(prefix string, newest, oldest int) []string {
	var names []string
	for version := newest; version >= oldest; version-- {
		names = append(names, fmt.Sprint(prefix, version))
	}
	return names
}

func toolName(path string) string { return strings.TrimSuffix(filepath.Base(path), ".exe") }

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
