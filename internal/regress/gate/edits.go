package gate

import (
	"path"
	"slices"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/source"
	"example.com/solvebench/internal/regress/compare"
)

// edits are the functions that differ between the sides, outside the tests. They name the cause of a
// regression, and have no part in a verdict.
type edits struct {
	sources   [2]*source.Index         // of the user's own packages in the binaries
	functions map[string]compare.Place // the head's, by name
}

func findEdits(sides [2]*gotest.Side, inBase, inHead []gotest.Package, changes []change) edits {
	e := edits{functions: map[string]compare.Place{}}
	var dirs [2]map[string]string // by import path
	for side, linked := range [2][]gotest.Package{inBase, inHead} {
		dirs[side] = gotest.LocalFolders(slices.Concat(linked, sides[side].Packages))
		e.sources[side] = source.NewIndex(dirs[side])
	}
	changed := map[string]bool{}
	for _, c := range changes {
		changed[path.Dir(c.name)] = true
	}
	for pkg, dir := range dirs[headSide] {
		if !changed[sides[headSide].Name(dir)] {
			continue
		}
		for _, f := range e.sources[headSide].Functions(pkg) {
			if !f.InTest() && e.sources[baseSide].Edited(f) {
				e.functions[f.Name] = compare.Place{Name: f.Name, File: sides[headSide].Name(f.File), Line: f.Line}
			}
		}
	}
	return e
}

func (e edits) has(function string) bool { return e.functions[function].Name != "" }
