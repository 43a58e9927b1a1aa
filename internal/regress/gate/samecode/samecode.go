// Package samecode finds the benchmarks that need no timing, because all that they can run or read
// is the same on both sides. Any doubt counts as a difference.
//
// It compares what the compiler made, symbol by symbol, with addresses replaced by names and line
// numbers left out. That covers constants, layouts, inlining, assembly, embedded files and
// dependencies alike, and a comment changes nothing. Three steps follow.
//
//  1. A benchmark from which no chain of references leads to a changed symbol runs the same code.
//     Package initialisers and TestMain count as part of every benchmark.
//  2. Many chains pass through a function value or an interface, and only a run shows which benchmark
//     takes them. An entrance is a function that is changed, uses changed data, or can call such a
//     function directly. A copy of the base's binary gets a trap at each entrance, and runs each
//     remaining benchmark for about as long as one sample. The head can leave the base's path only
//     behind an entrance, so a benchmark that springs no trap runs the same code.
//  3. Each file that differs is watched while the base's benchmarks run, to see which of them read it.
package samecode

import (
	"maps"
	"slices"
	"strings"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/source"
)

// Side is one revision's build of a package.
type Side struct {
	Tree   *gotest.Tree
	Binary gotest.Binary
	Root   string // of its copy of the repository
	Source *source.Index
}

// Difference is how the two test binaries of one package differ.
type Difference struct {
	// Doubt, if set, says why no benchmark of the package can count as the same.
	Doubt string

	pkg        string
	dir        string // of the package, from the repository's root
	base, head Side
	files      *Files

	program    *program        // the base's
	changed    map[string]bool // names of symbols that differ, or that only one side has
	compiled   map[string]bool // the head's functions by their names in the source, and whether they changed
	data       []Change        // the files that differ and look like the package's data
	sameList   bool            // of benchmark functions
	leadsTo    map[*node]bool  // symbols from which any chain of references leads to a change
	entrances  map[*node]bool
	observed   bool // a run of every benchmark was watched
	readsFiles bool // and it read a file that differs
}

// Compare compares the plain test binaries of the package pkg. It cannot fail: what it cannot read
// becomes a doubt.
func Compare(pkg string, base, head Side, files *Files) *Difference {
	d := &Difference{pkg: pkg, base: base, head: head, files: files, dir: files.nameOf(base.Binary.Dir)}
	if err := d.compare(); err != nil {
		d.Doubt = err.Error()
	}
	return d
}

func (d *Difference) compare() error {
	if err := compareSettings(d.base, d.head, d.files); err != nil {
		return err
	}
	before, after, err := loadPrograms(d.pkg, d.base, d.head, d.files)
	if err != nil {
		return err
	}
	if err := compareForeignCode(before, after, d.files); err != nil {
		return err
	}
	d.program, d.changed, d.compiled = before, changedSymbols(before, after), map[string]bool{}
	d.sameList = maps.EqualFunc(before.benchmarks, after.benchmarks, func(a, b []*node) bool { return len(a) == len(b) })
	for name, symbol := range after.named {
		if symbol.function {
			d.compiled[source.NameOf(name)] = d.compiled[source.NameOf(name)] || d.changed[name]
		}
	}
	for name := range after.starters {
		before.starters[name] = true
	}
	d.data = d.files.dataOf(d.dir, before.constants)
	var origins []*node
	for _, name := range slices.Concat(slices.Collect(maps.Keys(d.changed)), d.waysOut()) {
		origins = append(origins, before.node(name))
	}
	d.leadsTo = referrersOf(origins, func(*node, referrer) bool { return true })
	// Whoever has the address of a function is affected only if it is called, and then the trap tells.
	d.entrances = referrersOf(origins, func(target *node, from referrer) bool {
		return from.calls || !target.function || target.name == ""
	})
	return nil
}

// waysOut lists the library functions through which a benchmark could meet a difference unseen.
// Calling one then counts as running changed code.
func (d *Difference) waysOut() (names []string) {
	if len(d.changed) > 0 { // a new process of the same binary can run any of it
		names = append(names, "os/exec.Command", "os/exec.CommandContext", "os/exec.(*Cmd).Start", "os/exec.(*Cmd).Run", "os.StartProcess", "syscall.ForkExec")
	}
	if d.files.mayEscapeWatch(d.data) {
		names = append(names, fileOpeners...)
	}
	return names
}

var fileOpeners = []string{
	"os.Open", "os.OpenFile", "os.ReadFile", "os.ReadDir", "os.Stat", "os.Lstat", "os.DirFS", "type:os.dirFS",
	"os.OpenRoot", "os.OpenInRoot", "io/ioutil.ReadFile", "io/ioutil.ReadDir", "syscall.Open", "syscall.openat",
	"path/filepath.Glob", "path/filepath.globWithLimit", "path/filepath.Walk", "path/filepath.WalkDir",
}

// Identical tells whether both sides have the same benchmark functions, and none can run changed code.
func (d *Difference) Identical() bool {
	if d.Doubt != "" || !d.sameList {
		return false
	}
	for name := range d.program.benchmarks {
		if d.mayRunChange(name) {
			return false
		}
	}
	return true
}

// mayRunChange tells whether any chain of references leads from a top-level benchmark to a change.
func (d *Difference) mayRunChange(benchmark string) bool {
	if d.Doubt != "" {
		return true
	}
	roots := slices.Clone(d.program.benchmarks[benchmark])
	if len(roots) == 0 {
		return true
	}
	for name := range d.program.starters {
		roots = append(roots, d.program.node(name))
	}
	return slices.ContainsFunc(roots, func(root *node) bool { return d.leadsTo[root] })
}

// changesStart tells whether every process is affected, whatever benchmark it runs. A trap could
// not show an initialiser that only the head has, nor a TestMain that was inlined into main.
func (d *Difference) changesStart() bool {
	for name := range d.program.starters {
		if d.entrances[d.program.node(name)] {
			return true
		}
	}
	return false
}

// CompiledAlike tells whether the binaries hold a function, and its edit changed none of its code.
func (d *Difference) CompiledAlike(f *source.Function) bool {
	changed, present := d.compiled[f.Name]
	for name, closureChanged := range d.compiled {
		changed = changed || closureChanged && strings.HasPrefix(name, f.Name+".")
	}
	return present && !changed
}

// Observe calls run, which must run each benchmark of the base once, and notes whether it read a
// file that differs. That can save [Difference.Classify] a run of its own.
func (d *Difference) Observe(run func()) {
	mark := d.files.mark()
	run()
	d.observed, d.readsFiles = true, len(d.files.readSince(mark)) > 0
}

// ReadsChangedFiles tells whether the observed run read a file that differs, or the package's data
// does. If so, the names of the sub-benchmarks may differ too.
func (d *Difference) ReadsChangedFiles() bool { return d.readsFiles || len(d.data) > 0 }
