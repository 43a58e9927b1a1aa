package gate

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/source"
)

// change is a file that differs between the sides, in more than its comments.
type change struct {
	name string // from the repository's root, with slashes
	// owner is set for a test file and for test data: the folder of the package whose tests it belongs to.
	owner string
}

func (c change) isTestSource() bool {
	return c.owner != "" && c.owner == path.Dir(c.name) && isTestSource(c.name)
}

func isTestSource(name string) bool { return strings.HasSuffix(name, "_test.go") }

// inputs are what the go command reads to build some packages, less their tests.
type inputs struct {
	folders  map[string]bool // of the packages
	embedded map[string]bool
	linked   map[string]bool // the targets of source files that are links
	// embedders are the folders of the packages that embed files. A deleted file may have been one of those.
	embedders []string
	head      *gotest.Side
}

func inputsOf(head *gotest.Side, packages []gotest.Package) inputs {
	in := inputs{folders: map[string]bool{}, embedded: map[string]bool{}, linked: map[string]bool{}, head: head}
	for _, pkg := range packages {
		if !head.Holds(pkg.Dir) {
			continue
		}
		dir := head.Name(pkg.Dir)
		in.folders[dir] = true
		for _, file := range pkg.EmbedFiles {
			in.embedded[path.Join(dir, file)] = true
		}
		for _, file := range pkg.GoFiles { // which may be a link, or lie behind one
			if target, err := filepath.EvalSymlinks(filepath.Join(pkg.Dir, file)); err == nil && head.Name(target) != path.Join(dir, file) {
				in.linked[head.Name(target)], in.folders[path.Dir(head.Name(target))] = true, true
			}
		}
		if len(pkg.EmbedFiles) > 0 {
			in.embedders = append(in.embedders, dir)
		}
	}
	return in
}

var compiledFile = lazy.Regexp(`\.(go|[sS]|sx|syso|c|cc|cpp|cxx|m|h|hh|hpp|hxx|[fF]|for|f90|swig|swigcxx|pgo)$`)

// compiles reports whether a file is compiled or embedded.
func (in inputs) compiles(name string) bool {
	return in.embedded[name] || in.linked[name] || in.folders[path.Dir(name)] && compiledFile().MatchString(name) && !isTestSource(name)
}

// mayHaveEmbedded reports whether the base may embed a file that the head lacks.
func (in inputs) mayHaveEmbedded(name string) bool {
	_, err := os.Lstat(filepath.Join(in.head.Root, name))
	return err != nil && slices.ContainsFunc(in.embedders, func(dir string) bool { return isBelow(dir, name) })
}

func isBelow(dir, name string) bool { return dir == "." || strings.HasPrefix(name, dir+"/") }

// findChanges lists the files that differ, and tells those of the tests from the rest.
func findChanges(w *gotest.Workspace, suites []*suite) (changes []change) {
	linked := linkedIn(suites)
	code := inputsOf(w.Head, linked)
	for _, name := range w.Changes() {
		c := change{name: name}
		if !code.compiles(name) {
			c.owner = testOwner(w.Head, suites, linked, name)
		}
		isData := code.embedded[name] || c.owner != "" && !c.isTestSource()
		if isData || path.Ext(name) != ".go" || !differsOnlyInComments(w, name) {
			changes = append(changes, c)
		}
	}
	return changes
}

func differsOnlyInComments(w *gotest.Workspace, name string) bool {
	before, beforeErr := os.ReadFile(filepath.Join(w.Base.Root, name))
	after, afterErr := os.ReadFile(filepath.Join(w.Head.Root, name))
	return beforeErr == nil && afterErr == nil && source.SameCode(before, after)
}

var (
	dataFolder = lazy.Regexp(`(?i)(^|/)_?((test|bench|benchmark)[-_]?data|(test[-_]?)?fixtures)/`)
	dataFile   = lazy.Regexp(`(?i)\.(txt|jsonl?|[ct]sv|xml|ya?ml|toml|html|log|dat|bin|gz|zip|png|jpe?g)$`)
)

// testOwner returns the folder of the tests to which a file belongs, or "" if the code may use it.
// Test data lies in a folder that is named for it, or only the tests embed it or mention its name.
func testOwner(head *gotest.Side, suites []*suite, linked []gotest.Package, name string) string {
	// A module's own folder may lie below one of that name.
	module := "."
	for _, pkg := range linked {
		if pkg.Module != nil && head.Holds(pkg.Dir) {
			if dir := head.Name(pkg.Module.Dir); isBelow(dir, name) && len(dir) > len(module) {
				module = dir
			}
		}
	}
	inModule := strings.TrimPrefix(name, module+"/")
	if at := dataFolder().FindStringIndex(inModule); at != nil {
		return path.Join(module, inModule[:at[0]])
	}
	if isTestSource(name) {
		return path.Dir(name)
	}
	for _, s := range suites {
		pkg := s.packages[headSide]
		embeds := slices.ContainsFunc(slices.Concat(pkg.TestEmbedFiles, pkg.XTestEmbedFiles), func(file string) bool { return path.Join(s.dir, file) == name })
		if embeds || dataFile().MatchString(name) && mentions(pkg.Dir, pkg.TestFiles(), name) && !slices.ContainsFunc(linked, func(code gotest.Package) bool {
			return head.Holds(code.Dir) && mentions(code.Dir, code.GoFiles, name)
		}) {
			return s.dir
		}
	}
	return ""
}

// mentions reports whether some source files have the name of a file, or of its folder, in a string.
func mentions(dir string, files []string, name string) bool {
	wanted := []string{path.Base(name) + `"`}
	if folder := path.Base(path.Dir(name)); folder != "." && folder != filepath.Base(dir) {
		wanted = append(wanted, `"`+folder+`/`)
	}
	return slices.ContainsFunc(files, func(file string) bool {
		text, _ := os.ReadFile(filepath.Join(dir, file))
		return slices.ContainsFunc(wanted, func(word string) bool { return bytes.Contains(text, []byte(word)) })
	})
}

func namesOf(changes []change, keep func(change) bool) (names []string) {
	for _, c := range changes {
		if keep(c) {
			names = append(names, c.name)
		}
	}
	return names
}
