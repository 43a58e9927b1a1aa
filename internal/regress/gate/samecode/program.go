package samecode

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"example.com/solvebench/internal/regress/gate/samecode/object"
)

type digest = [sha256.Size]byte

// node is all the symbols of one name, or one private symbol.
type node struct {
	name     string // "" if private
	function bool
	// A generic function is compiled in each package that uses it, and a function that assembly
	// calls has a wrapper of its own name. So one name can have several definitions.
	definitions map[digest]bool
	referrers   []referrer
}

type referrer struct {
	*node
	calls bool
}

// program is the graph of the user's own packages in a test binary, and of any others that differ
// from the other side's in any byte. The rest cannot refer to a change, as Go compiles a package
// anew when one that it imports changes.
type program struct {
	named      map[string]*node
	benchmarks map[string][]*node // by top-level name, which packages m and m_test can share
	// starters run without a benchmark's referring to them.
	starters  map[string]bool
	foreign   map[string]digest // what C contributes to each package that has any
	constants []byte            // the short strings, among them any names of files

	listings listings
	private  map[*object.Symbol]*node
	digests  map[*object.Symbol]digest
}

func loadPrograms(pkg string, base, head Side, files *Files) (before, after *program, err error) {
	old, oldErr := base.Tree.Archives(base.Binary)
	current, currentErr := head.Tree.Archives(head.Binary)
	if err := errors.Join(oldErr, currentErr); err != nil {
		return nil, nil, err
	}
	before, after = newProgram(files.listingsIn(base.Root)), newProgram(files.listingsIn(head.Root))
	packages := maps.Clone(old)
	maps.Copy(packages, current)
	for path := range packages {
		isMain := path == pkg+".test"
		needed := isMain || head.Source.Covers(strings.TrimSuffix(path, "_test"))
		if old[path] == current[path] && !needed { // one file in the build cache
			continue
		}
		oldData, oldErr := readArchive(old[path])
		currentData, currentErr := readArchive(current[path])
		err := errors.Join(oldErr, currentErr)
		if err == nil && (needed || !bytes.Equal(oldData, currentData)) {
			err = errors.Join(before.add(path, oldData, isMain, base.Root), after.add(path, currentData, isMain, head.Root))
		}
		if err != nil {
			return nil, nil, fmt.Errorf("cannot read the compiled package %s: %w", path, err)
		}
	}
	before.exposePrivateNames()
	after.exposePrivateNames()
	return before, after, nil
}

// readArchive returns nothing for a package that the side does not have.
func readArchive(path string) ([]byte, error) {
	if path == "" {
		return nil, nil
	}
	return os.ReadFile(path)
}

func newProgram(shown listings) *program {
	return &program{
		named: map[string]*node{}, benchmarks: map[string][]*node{}, starters: map[string]bool{}, foreign: map[string]digest{},
		listings: shown, private: map[*object.Symbol]*node{}, digests: map[*object.Symbol]digest{},
	}
}

func (p *program) add(pkg string, data []byte, isMain bool, root string) error {
	if data == nil {
		return nil
	}
	archive, err := object.Read(data)
	if err != nil {
		return err
	}
	if len(archive.Foreign) > 0 || archive.Directives != "" {
		p.foreign[pkg] = foreignDigest(archive, root)
	}
	for _, symbol := range slices.Concat(archive.Objects...) {
		if isMain {
			p.addBenchmarks(symbol)
		} else if _, isListing := p.listings.nameOf(symbol); !isListing && !isDebugInformation(symbol) {
			p.define(symbol)
		}
	}
	return nil
}

var benchmarkName = regexp.MustCompile(`\.(Benchmark[^./·]*)(·f)?$`)

// addBenchmarks finds the functions that the generated main package hands to testing.
func (p *program) addBenchmarks(symbol *object.Symbol) {
	for _, reference := range symbol.References {
		target := reference.Target
		match := benchmarkName.FindStringSubmatch(target.Name)
		if match == nil || isPrivate(target) || strings.HasPrefix(target.Name, "type:") {
			continue
		}
		if root := p.node(strings.TrimSuffix(target.Name, "·f")); !slices.Contains(p.benchmarks[match[1]], root) {
			p.benchmarks[match[1]] = append(p.benchmarks[match[1]], root)
		}
	}
}

func isDebugInformation(symbol *object.Symbol) bool {
	return slices.ContainsFunc([]string{"go:info.", "go:cuinfo.", "go:constinfo."}, func(prefix string) bool {
		return strings.HasPrefix(symbol.Name, prefix)
	})
}

func (p *program) define(symbol *object.Symbol) {
	initialiser := strings.HasSuffix(symbol.Name, "..inittask")
	if initialiser && len(symbol.References) == 0 {
		return // it has nothing to run, and exists only because of what the package imports
	}
	if strings.HasPrefix(symbol.Name, `go:string."`) {
		p.constants = append(append(p.constants, symbol.Data...), 0)
	}
	defined := p.nodeOf(symbol)
	defined.function = defined.function || symbol.Function
	if defined.name != "" {
		defined.definitions[p.digest(symbol)] = true
		if initialiser || symbol.Linknamed || strings.HasSuffix(symbol.Name, ".TestMain") || strings.HasPrefix(symbol.Name, "_cgoexp_") {
			p.starters[defined.name] = true
		}
	}
	for _, reference := range symbol.References {
		target := p.nodeOf(reference.Target)
		target.referrers = append(target.referrers, referrer{defined, reference.Call})
	}
}

// exposePrivateNames serves the rare reference by name to a symbol that is private where it is defined.
func (p *program) exposePrivateNames() {
	var wanted []*object.Symbol
	for symbol := range p.private {
		if public := p.named[symbol.Name]; public != nil && symbol.Name != "" {
			wanted = append(wanted, symbol)
		}
	}
	for _, symbol := range wanted {
		public, private := p.named[symbol.Name], p.private[symbol]
		public.definitions[p.digest(symbol)] = true
		private.referrers = append(private.referrers, referrer{public, true})
	}
}

// numbered matches the compiler's temporaries, whose numbers shift when one is added before them.
var numbered = regexp.MustCompile(`\.\.?(typeAssert|interfaceSwitch|gobytes)\.\d+$`)

func isPrivate(symbol *object.Symbol) bool {
	return symbol.Private || symbol.Data != nil && !symbol.Function && numbered.MatchString(symbol.Name)
}

func (p *program) nodeOf(symbol *object.Symbol) *node {
	if private := p.private[symbol]; private != nil {
		return private
	}
	if !isPrivate(symbol) {
		return p.node(withoutCgoHash(symbol.Name))
	}
	p.private[symbol] = &node{}
	return p.private[symbol]
}

func (p *program) node(name string) *node {
	if p.named[name] == nil {
		p.named[name] = &node{name: name, definitions: map[digest]bool{}}
	}
	return p.named[name]
}

// digest covers a symbol's bytes, the names that it refers to, and the whole of its private symbols.
func (p *program) digest(symbol *object.Symbol) digest {
	if known, found := p.digests[symbol]; found {
		return known
	}
	p.digests[symbol] = digest{} // ends a cycle
	hash, content := sha256.New(), p.listings.blank(symbol)
	fmt.Fprintln(hash, len(content.Data), len(content.References))
	hash.Write(content.Header)
	hash.Write(content.Data)
	for _, reference := range content.References {
		hash.Write(reference.Detail)
		if name := p.nodeOf(reference.Target).name; name != "" {
			fmt.Fprintln(hash, len(name), name)
		} else {
			inner := p.digest(reference.Target)
			hash.Write(inner[:])
		}
	}
	p.digests[symbol] = digest(hash.Sum(nil))
	return p.digests[symbol]
}

func changedSymbols(before, after *program) map[string]bool {
	changed := map[string]bool{}
	for _, pair := range [][2]*program{{before, after}, {after, before}} {
		for name, symbol := range pair[0].named {
			if other := pair[1].named[name]; len(symbol.definitions) > 0 && (other == nil || !maps.Equal(symbol.definitions, other.definitions)) {
				changed[name] = true
			}
		}
	}
	return changed
}

// referrersOf returns the origins, and all that refers to them through the references that count.
func referrersOf(origins []*node, counts func(target *node, from referrer) bool) map[*node]bool {
	found := map[*node]bool{}
	for waiting := slices.Clone(origins); len(waiting) > 0; waiting = waiting[1:] {
		if target := waiting[0]; !found[target] {
			found[target] = true
			for _, from := range target.referrers {
				if counts(target, from) {
					waiting = append(waiting, from.node)
				}
			}
		}
	}
	return found
}
