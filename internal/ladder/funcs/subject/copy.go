package subject

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/lazy"
)

// A copier gathers declarations from any files into one file of a package, with the imports that
// they need.
type copier struct {
	taken   func(name string) bool // whether the package declares a name
	imports map[string]string      // the name of each path
	renamed map[types.Object]string
	text    strings.Builder
}

func newCopier(taken func(name string) bool) *copier {
	return &copier{taken: taken, imports: map[string]string{}, renamed: map[types.Object]string{}}
}

var (
	majorVersion = lazy.Regexp(`[/.]v\d+$`)
	notLetter    = lazy.Regexp(`^\d+|\W`)
)

// qualify imports a path, and returns its name in the file.
func (c *copier) qualify(importPath string) string {
	if c.imports[importPath] == "" {
		name := notLetter().ReplaceAllString(path.Base(majorVersion().ReplaceAllString(importPath, "")), "")
		for c.taken(name) || slices.Contains(slices.Collect(maps.Values(c.imports)), name) {
			name += "pkg"
		}
		c.imports[importPath] = name
	}
	return c.imports[importPath]
}

// rename gives a new name to all that a declaration defines.
func (c *copier) rename(d *declaration, name func(old string) string) {
	for _, id := range definedBy(d.node) {
		if id.Name != "_" {
			c.renamed[d.pkg.TypesInfo.Defs[id]] = name(id.Name)
		}
	}
}

// copy adds a declaration of p.
func (c *copier) copy(p *Package, d *declaration) {
	source, start := p.span(d)
	var text string
	done := 0
	ast.Inspect(d.node, func(n ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok {
			at := int(id.Pos() - start)
			text, done = text+source[done:at]+c.nameOf(id, d), at+len(id.Name)
		}
		return true
	})
	text += source[done:]
	if names := definedBy(d.node); len(names) == 1 { // its comment starts with its name
		lead := regexp.MustCompile(`^(// )(?:An? )?` + names[0].Name + `\b`)
		text = lead.ReplaceAllString(text, "${1}"+c.nameOf(names[0], d))
	}
	c.text.WriteString("\n" + text + "\n")
}

// nameOf returns what an identifier of a declaration is called in the new file.
func (c *copier) nameOf(id *ast.Ident, d *declaration) string {
	obj := origin(d.pkg.TypesInfo.ObjectOf(id))
	if field, ok := obj.(*types.Var); ok && field.Embedded() {
		if named, ok := field.Type().(*types.Named); ok {
			obj = named.Obj()
		}
	}
	if imported, ok := obj.(*types.PkgName); ok {
		return c.qualify(imported.Imported().Path())
	}
	if name, found := c.renamed[obj]; found {
		return name
	}
	return id.Name
}

// importBlock returns the imports of all that was copied, with those of the standard library first.
func (c *copier) importBlock() string {
	var standard, other string
	for _, importPath := range slices.Sorted(maps.Keys(c.imports)) {
		line := fmt.Sprintf("%s %q\n", c.imports[importPath], importPath)
		if first, _, _ := strings.Cut(importPath, "/"); strings.Contains(first, ".") {
			other += line
		} else {
			standard += strings.TrimPrefix(line, path.Base(majorVersion().ReplaceAllString(importPath, ""))+" ")
		}
	}
	return "import (\n" + standard + "\n" + other + ")\n"
}

// owns reports whether a declaration belongs to the package or its tests.
func (p *Package) owns(d *declaration) bool {
	return d.pkg == p.root || d.pkg.PkgPath == p.ImportPath
}

// LendGenerator copies the generator, with the helpers that it lacks, into the folder of an older
// revision, so that both draw the same inputs. It returns the generator's name there.
func (p *Package) LendGenerator(to *Folder) (string, error) {
	if p.Gen == nil {
		return "", nil
	}
	if len(p.Gen.reach) == 0 || !p.owns(p.Gen.reach[0]) {
		return p.Gen.Name, nil
	}
	if own := p.Versions[0].reach; len(own) > 0 && !own[0].inTest() { // the old tests would only be in the way
		for _, name := range to.TestFiles() {
			os.Remove(filepath.Join(to.Dir, name))
		}
		to.TestGoFiles, to.XTestGoFiles = nil, nil
	}
	old, err := to.readDeclared()
	if err != nil {
		return "", err
	}
	home, has, list := p.Gen.reach[0].pkg, old.internal, &to.TestGoFiles
	if home.PkgPath != p.ImportPath {
		has, list = old.external, &to.XTestGoFiles
	}
	c := newCopier(func(name string) bool { return has[name] })
	c.rename(p.Gen.reach[0], func(name string) string { return name + "FromWorkingTree" })
	for _, d := range p.closure(p.owns, p.Gen.reach...) {
		if d == p.Gen.reach[0] || d.pkg == home && !has[subjectOf(d)] {
			c.copy(p, d)
		}
	}
	text := "package " + home.Name + "\n" + c.importBlock() + c.text.String()
	const file = "solvebench_generator_test.go"
	*list = append(*list, file)
	return p.Gen.Name + "FromWorkingTree", to.write(file, text)
}

// subjectOf returns the first name that a declaration defines, or for a method that of its type.
func subjectOf(d *declaration) (name string) {
	if f, ok := d.node.(*ast.FuncDecl); ok && f.Recv != nil {
		return word().FindString(types.ExprString(f.Recv.List[0].Type))
	}
	return definedBy(d.node)[0].Name
}
