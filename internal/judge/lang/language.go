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
	compile    func(*build, context.Context) (launcher, error)
}

// The languages "python2" and "python3" are Python with the version stated.
func languages() []Language {
	split := strings.Fields
	return []Language{
		{"Go", split("go golang"), split(".go"), split("go"), "Go",
			goSpelling(), goSyntax, (*build).golang},
		{"Python", split("python py"), split(".py .python"), python3Tools(), "Python 3",
			pythonSpelling(), pythonSyntax, (*build).anyPython},
		{"Java", split("java"), split(".java"), split("javac"), "a JDK",
			javaSpelling(), javaSyntax, (*build).java},
		{"C++", split("cpp c++"), split(".cpp .cc .cxx .c++"), cppTools(), "g++ or clang++",
			cppSpelling(), cppSyntax, (*build).cpp},
		{"JavaScript", split("javascript js"), split(".js .mjs .cjs"), nodeTools(), "Node.js",
			javaScriptSpelling(), scriptSyntax, (*build).javaScript},
		{"TypeScript", split("typescript ts"), split(".ts .mts .cts"), nodeTools(), "Node.js",
			typeScriptSpelling(), scriptSyntax, (*build).typeScript},
		{"Rust", split("rust rs"), split(".rs"), split("rustc"), "Rust",
			rustSpelling(), rustSyntax, (*build).rust},
		{python2Name, split("python2 py2"), split(".py2 .python2"), python2Tools(), python2Name,
			python2Spelling(), pythonSyntax, (*build).python2},
		{"Python", split("python3 py3"), split(".py3 .python3"), python3Tools(), "Python 3",
			pythonSpelling(), pythonSyntax, (*build).python3},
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
