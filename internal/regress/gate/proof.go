package gate

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/config"
)

// A package's benchmarks need no measurement only if its test binary is built from the same code on
// both sides, and can neither read nor build anything that differs. The proof goes by the source, so
// it holds for every path that a run could take.

// noProof says why a package must be measured. It is zero if the package has a proof.
type noProof struct {
	reason string
	// sameCode says that no code in the binary differs. The package then gets less of the budget.
	sameCode bool
}

// tryProof returns why a suite has no proof, or the zero value if it has one.
func tryProof(w *gotest.Workspace, s *suite, changes []change, settings *config.Settings) noProof {
	in := inputsOf(w.Head, s.linked)
	differ := func(names []string) string {
		if len(names) == 1 {
			return names[0] + " differs"
		}
		return display.SomeOf(names) + " differ"
	}
	built := namesOf(changes, func(c change) bool { return in.compiles(c.name) || in.mayHaveEmbedded(c.name) || setsModules(c.name) })
	own := namesOf(changes, func(c change) bool { return c.owner == s.dir })
	other := namesOf(changes, func(c change) bool { return !c.isTestSource() })
	switch generated := s.ignoredInputs(w, settings); {
	case len(built) > 0:
		onlyShown := !slices.ContainsFunc(built, func(name string) bool { return !settings.IsListing(name) || !differsOnlyInComments(w, name) })
		return noProof{differ(built), onlyShown}
	case len(generated) > 0:
		return noProof{reason: "git ignores " + display.SomeOf(generated) + ", so the base's is not known"}
	case len(own) > 0:
		return noProof{differ(own), true}
	case len(other) == 0:
		return noProof{}
	case s.packages[headSide].Tree.BuildReadsAnyFile():
		return noProof{reason: differ(other) + ", which a flag of the build may read"}
	}
	standard := map[string]bool{}
	for _, pkg := range s.linked {
		standard[pkg.ImportPath] = pkg.Standard
	}
	for _, pkg := range s.linked {
		if way := fileAccess(pkg, pkg.ImportPath == s.path, standard); way != "" {
			return noProof{fmt.Sprintf("%s, which %s may read through %s", differ(other), pkg.ImportPath, way), true}
		}
	}
	return noProof{}
}

// setsModules reports whether a file can change the versions of dependencies, or of the language.
func setsModules(name string) bool {
	return slices.Contains([]string{"go.mod", "go.sum", "go.work", "go.work.sum", "modules.txt"}, path.Base(name))
}

var (
	// withoutFileAccess matches the standard packages that offer no way to a file, a process or the network.
	withoutFileAccess = lazy.Regexp(`^(bufio|bytes|cmp|context|embed|errors|flag|fmt|html|io|iter|log|log/slog|maps|net/netip|net/url|path|` +
		`reflect|runtime|runtime/debug|slices|sort|strconv|strings|structs|testing|testing/quick|time|unique|unsafe|weak|` +
		`crypto(/(aes|cipher|hmac|md5|rand|sha\d+|subtle))?|(compress|container|encoding|hash|image|math|regexp|sync|unicode)(/.*)?)$`)
	// useOfOS matches each use of package os, and an import of it under another name.
	useOfOS    = lazy.Regexp(`\bos\s*\.\s*\w+|(\.|\w+)[ \t]+"os"|go:linkname`)
	harmlessOS = lazy.Regexp(`^os\.(Std(out|err)|Args|Exit|Getenv|LookupEnv|Getpid)$|^import[ \t]`)
)

// fileAccess returns something by which a package could read a file or start a program, or "".
func fileAccess(pkg gotest.Package, withTests bool, standard map[string]bool) string {
	if pkg.Standard {
		return ""
	}
	if len(pkg.CgoFiles)+len(pkg.SFiles)+len(pkg.SysoFiles) > 0 {
		return "C or assembly"
	}
	imports, files := pkg.Imports, pkg.GoFiles
	if withTests {
		imports, files = slices.Concat(imports, pkg.TestImports, pkg.XTestImports), slices.Concat(files, pkg.TestFiles())
	}
	for _, imported := range imports {
		if standard[imported] && imported != "os" && !withoutFileAccess().MatchString(imported) {
			return "package " + imported
		}
	}
	for _, file := range files {
		text, err := os.ReadFile(filepath.Join(pkg.Dir, file))
		if err != nil {
			return file
		}
		for _, use := range useOfOS().FindAllString(string(text), -1) {
			if !harmlessOS().MatchString(use) {
				return use
			}
		}
	}
	return ""
}

// ignoredInputs returns the files in the suite's binary that git ignores, and of which prepare gave
// the base no version of its own.
func (s *suite) ignoredInputs(w *gotest.Workspace, settings *config.Settings) []string {
	in, prepared := inputsOf(w.Head, s.linked), settings.Copying().Prepare != ""
	return slices.DeleteFunc(slices.Concat(w.Ignored.Shared, w.Ignored.Built), func(name string) bool {
		if !in.compiles(name) {
			return true
		}
		_, err := os.Stat(filepath.Join(w.Base.Root, name))
		return prepared && err == nil
	})
}
