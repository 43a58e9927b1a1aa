package gate

import (
	"cmp"
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/tools/cover"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/source"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
	"example.com/solvebench/internal/regress/gate/samecode"
)

// changes is what the workspace knows of the edits between its sides.
type changes struct {
	files   *samecode.Files
	sources [2]*source.Index // of the user's own packages
	edits   map[string]*source.Function
}

// findChanges lists the user's own packages on each side, and the functions in them that differ.
func (w *workspace) findChanges(ctx context.Context, patterns []string, settings *config.Settings) {
	w.files, w.edits = samecode.Watch(w.pair, settings.IsListing), map[string]*source.Function{}
	var dirs [2]map[string]string
	var both sync.WaitGroup
	for _, s := range sides {
		both.Go(func() {
			if len(w.packages[s]) > 0 { // an error here is reported by the build
				linked, _ := w.trees[s].Linked(ctx, slices.Collect(maps.Keys(w.packages[s]))...)
				dirs[s] = gotest.LocalFolders(slices.Concat(slices.Collect(maps.Values(linked))...))
			}
			w.sources[s] = source.NewIndex(dirs[s])
		})
	}
	both.Wait()
	for pkg, dir := range dirs[head] {
		name := w.pair.Head.Name(dir)
		if !slices.ContainsFunc(w.files.Changes(), func(change samecode.Change) bool {
			return path.Dir(change.Name) == name || strings.HasPrefix(name+"/", change.Name+"/")
		}) {
			continue
		}
		for _, f := range w.sources[head].Functions(pkg) {
			if w.sources[base].Edited(f) {
				w.edits[f.Name] = f
			}
		}
	}
}

// edited tells whether the head's function of that name is new or differs from the base's.
func (w *workspace) edited(function string) bool { return w.edits[function] != nil }

// compareCode compares the plain binaries of a package that both sides have. Nothing may build or
// run in the base during [samecode.Difference.Classify], or its reading would count as a benchmark's.
func (w *workspace) compareCode(pkg string, binaries [2]gotest.Binary) *samecode.Difference {
	var built [2]samecode.Side
	for _, s := range sides {
		built[s] = samecode.Side{Tree: w.trees[s], Binary: binaries[s], Root: w.side(s).Root, Source: w.sources[s]}
	}
	return samecode.Compare(pkg, built[base], built[head], w.files)
}

// suite is what notBenchmarked needs to know of one package's benchmarks.
type suite struct {
	pkg        string
	difference *samecode.Difference // nil if the base lacks the package
	changed    []string             // the head's benchmarks that are new, or not known to run the same code
}

// notBenchmarked returns the edited functions that no benchmark runs. It names none if it cannot
// find out, as when a package's benchmarks run past the limit.
func (w *workspace) notBenchmarked(ctx context.Context, builds builder, suites []suite, limit time.Duration) []compare.Place {
	someChanged := slices.ContainsFunc(suites, func(s suite) bool { return len(s.changed) > 0 })
	unrun := maps.Clone(w.edits)
	maps.DeleteFunc(unrun, func(_ string, f *source.Function) bool {
		uncounted := someChanged && filepath.Ext(f.File) != ".go"
		return f.InTest() || uncounted || slices.ContainsFunc(suites, func(s suite) bool {
			return s.difference != nil && s.difference.CompiledAlike(f)
		})
	})
	for _, s := range suites {
		if len(unrun) > 0 && len(s.changed) > 0 && w.strikeOutRun(ctx, builds, s, unrun, limit) != nil {
			return nil
		}
	}
	var places []compare.Place
	for _, name := range slices.Sorted(maps.Keys(unrun)) {
		places = append(places, compare.Place{Name: name, File: w.pair.Head.Name(unrun[name].File), Line: unrun[name].Line})
	}
	return places
}

// strikeOutRun deletes from unrun each function that the changed benchmarks run, by coverage.
func (w *workspace) strikeOutRun(ctx context.Context, builds builder, s suite, unrun map[string]*source.Function, limit time.Duration) error {
	linked, err := w.trees[head].LocalDependencies(ctx, w.packages[head][s.pkg])
	mayRun := func() bool {
		return slices.ContainsFunc(slices.Collect(maps.Values(unrun)), func(f *source.Function) bool { return linked[f.Package] != "" })
	}
	if err != nil || !mayRun() {
		return err
	}
	built := builds(ctx, s.pkg, withCounters)[head]
	if built.err != nil {
		return built.err
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	profile := built.Path + ".cover"
	flags := append(slices.Clone(w.testFlags), "-test.coverprofile="+profile)
	// One iteration of each benchmark mostly meets every edit, and saves the longer runs.
	for _, run := range []func(context.Context, gotest.Binary, []string, []string) error{samecode.RunAllOnce, samecode.ExerciseAll} {
		if err == nil && mayRun() {
			err = cmp.Or(run(ctx, built.Binary, s.changed, flags), w.strikeOutCovered(profile, unrun))
		}
	}
	return err
}

func (w *workspace) strikeOutCovered(profile string, unrun map[string]*source.Function) error {
	counted, err := cover.ParseProfiles(profile)
	for _, file := range counted {
		for _, block := range file.Blocks {
			if block.Count == 0 {
				continue
			}
			if f, found := w.sources[head].AtBlock(file.FileName, block.StartLine, block.StartCol); found {
				delete(unrun, f.Name)
			}
		}
	}
	return err
}
