package source

import (
	"fmt"
	"slices"
)

// Benchmark is a benchmark function, with all that it uses from the test files of its package.
type Benchmark struct {
	pkg   string
	names []string
	from  *contents
}

// Benchmark finds the top-level benchmark function of that name.
func (x *Index) Benchmark(pkg, name string) Benchmark {
	b := Benchmark{pkg, []string{name}, x.contents(pkg)}
	for i := 0; i < len(b.names); i++ {
		for _, decl := range b.from.inTests[b.names[i]] {
			for _, used := range decl.uses {
				if b.from.inTests[used] != nil && !slices.Contains(b.names, used) {
					b.names = append(b.names, used)
				}
			}
		}
	}
	return b
}

// EditsSince lists the benchmark's declarations that are new or differ in the base, each as
// "helper (m_test.go:12)".
func (b Benchmark) EditsSince(base *Index) (edits []string) {
	for _, name := range b.names {
		if decl, edited := b.from.inTests.editOf(name, base.contents(b.pkg).inTests); edited {
			edits = append(edits, fmt.Sprintf("%s (%s)", name, decl.place))
		}
	}
	return edits
}
