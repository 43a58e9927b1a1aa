//go:build !mutation

package main

import (
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// source is a file and the mutants of each of its functions and tables.
type source struct {
	path  string
	text  string
	units []*unit
	last  int // the last id given out; 0 runs the unchanged code
}

// unit is a function or a table.
type unit struct {
	name       string
	start, end int    // of its body in the text
	results    string // as in the signature of a Go function
	isTable    bool
	trap       int // the id under which the unit fails outright, to show which solvers run it
	mutants    []*mutant
	solvers    []string
}

// mutant replaces one stretch of the text. In a table, the replacement is a statement that changes it.
type mutant struct {
	id          int
	place       string
	change      string
	start, end  int
	replacement string

	outcome outcome
	detail  string
}

func (m *mutant) String() string { return m.place + ": " + m.change }

func loadSources(patterns []string) ([]*source, error) {
	var files []*source
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern) // the patterns are well formed
		for _, path := range paths {
			if built, _ := build.Default.MatchFile(filepath.Split(path)); !built || strings.HasSuffix(path, "_test.go") || filepath.Base(path) == "cost.go" {
				continue
			}
			text, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			file := &source{path: path, text: string(text)}
			if file.isAssembly() {
				file.findAssemblyMutants()
			} else if err := file.findGoMutants(); err != nil {
				return nil, err
			}
			files = append(files, file)
		}
	}
	return files, nil
}

func (s *source) isAssembly() bool { return filepath.Ext(s.path) == ".s" }

func (s *source) addUnit(u *unit) *unit {
	s.last++
	u.trap, s.units = s.last, append(s.units, u)
	return u
}

func (s *source) addMutant(u *unit, start, end int, replacement, change string) {
	s.last++
	before := s.text[:start]
	place := fmt.Sprintf("%s:%d:%d in %s", s.path, strings.Count(before, "\n")+1, start-strings.LastIndexByte(before, '\n'), u.name)
	u.mutants = append(u.mutants, &mutant{id: s.last, place: place, change: change, start: start, end: end, replacement: replacement})
}

func (s *source) mutants() (all []*mutant) {
	for _, u := range s.units {
		all = append(all, u.mutants...)
	}
	return all
}

func (s *source) drop(unwanted func(*mutant) bool) {
	for _, u := range s.units {
		u.mutants = slices.DeleteFunc(u.mutants, unwanted)
	}
	s.units = slices.DeleteFunc(s.units, func(u *unit) bool { return len(u.mutants) == 0 })
}

// body is that of the unit with the mutant's change.
func (s *source) body(u *unit, m *mutant) string {
	return s.text[u.start:m.start] + m.replacement + s.text[m.end:u.end]
}

// woven returns the text with all its mutants, of which the variable mutantID chooses one.
func (s *source) woven() string {
	var text, tail strings.Builder
	done := 0
	for _, u := range s.units {
		if u.isTable {
			tail.WriteString(tableMutants(u))
			continue
		}
		text.WriteString(s.text[done:u.start])
		if done = u.end; s.isAssembly() {
			text.WriteString(s.wovenAssembly(u))
		} else {
			text.WriteString(s.wovenGo(u))
		}
	}
	return text.String() + s.text[done:] + tail.String()
}
