package subject

import (
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// frozen returns the declarations that the first version needs, with the init functions of the package
// that use any of its variables.
func (p *Package) frozen() []*declaration {
	var inits []*declaration
	for _, d := range p.decls {
		if d.pkg == p.root && d.isInit() {
			inits = append(inits, d)
		}
	}
	slices.SortFunc(inits, inSourceOrder)
	needed := p.Versions[0].reach
	setsUp := func(d *declaration) bool {
		return !slices.Contains(needed, d) && slices.ContainsFunc(p.closure(nil, d), func(used *declaration) bool {
			return used.pkg == p.root && used.isVar() && slices.Contains(needed, used)
		})
	}
	for i := slices.IndexFunc(inits, setsUp); i >= 0; i = slices.IndexFunc(inits, setsUp) {
		needed = p.closure(nil, append(slices.Clip(needed), inits[i])...)
	}
	return slices.SortedFunc(slices.Values(needed), inSourceOrder) // which is the order in which init functions run
}

// copyVersion copies the version of an older revision with its helpers in the package, under new
// names, and returns its expression. Types, assembly and other packages stay shared with the working tree.
func (c *copier) copyVersion(base *Package, prefix string) string {
	f := base.Versions[0]
	var copied []*declaration
	for _, d := range base.frozen() {
		_, isType := d.pkg.TypesInfo.Defs[definedBy(d.node)[0]].(*types.TypeName)
		if d.pkg != base.root || d.isAssembly() || isType && c.taken(subjectOf(d)) {
			continue
		}
		if copied = append(copied, d); !d.isInit() {
			c.rename(d, func(name string) string {
				return prefix + "Base" + strings.Replace("_"+name, "_"+capitalised(name), name, 1)
			})
		}
	}
	c.text.WriteString("\n// The trusted version, as it was at the base revision.\n")
	for _, d := range copied {
		c.copy(base, d)
	}
	old := definedBy(f.reach[0].node)[0]
	named := regexp.MustCompile(`\b` + old.Name + `(\[|$)`)
	return base.unalias(named.ReplaceAllString(f.expression, c.nameOf(old, f.reach[0])+"$1"), c.qualify)
}

// Freezes reports whether a written test can hold a copy of all the code of the first version,
// apart from the standard library.
func (p *Package) Freezes() bool {
	return !slices.ContainsFunc(p.frozen(), func(d *declaration) bool { return d.pkg != p.root || d.isAssembly() })
}
