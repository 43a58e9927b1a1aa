package subject

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"path/filepath"
	"slices"

	"golang.org/x/tools/cover"
)

// Coverage is how much of a version and its helpers ran.
type Coverage struct {
	Statements int      `json:"statements"`
	Ran        int      `json:"ran"`
	NeverRan   []string `json:"never_ran"` // each a place such as "sum.go:12-14"
	// Assembly is set if the version also calls assembly, which is not measured.
	Assembly bool `json:"assembly,omitempty"`
	// ResultMissed is set if the version ends by returning a computed result, and never got there.
	ResultMissed bool `json:"-"`
}

// A gap is some lines that never ran.
type gap struct {
	file     string
	from, to int
}

// Coverage reads the coverage profile of the processes that ran f. It returns nil for a function
// whose coverage is not measured, or if every process crashed and so left no profile.
func (p *Package) Coverage(f *Function, profile string) *Coverage {
	if len(f.reach) == 0 || !p.measured(f.reach[0]) {
		return nil
	}
	profiles, _ := cover.ParseProfiles(profile)
	var gaps []gap
	c := &Coverage{}
	for i, d := range f.reach {
		if f, ok := d.node.(*ast.FuncDecl); ok && f.Body == nil {
			c.Assembly = true
		}
		for _, block := range p.blocksOf(d, profiles) {
			if c.Statements += block.NumStmt; block.Count > 0 {
				c.Ran += block.NumStmt
				continue
			}
			from, to := p.linesIn(d, block)
			gaps = append(gaps, gap{p.place(d), from, to})
			if line := p.resultLine(d); i == 0 && from <= line && line <= to {
				c.ResultMissed = true
			}
		}
	}
	if c.NeverRan = joinGaps(gaps); c.Statements == 0 {
		return nil
	}
	return c
}

// blocksOf returns the blocks with statements that lie in a declaration, if it is a function.
func (p *Package) blocksOf(d *declaration, profiles []*cover.Profile) []cover.ProfileBlock {
	name := filepath.Base(d.path)
	if d.inTest() {
		name = exposed(name)
	}
	at := slices.IndexFunc(profiles, func(profile *cover.Profile) bool { return profile.FileName == d.pkg.PkgPath+"/"+name })
	if at < 0 || !d.isFunc() {
		return nil
	}
	first, last := p.fset.Position(d.node.Pos()).Line, p.fset.Position(d.node.End()).Line
	return slices.DeleteFunc(slices.Clone(profiles[at].Blocks), func(block cover.ProfileBlock) bool {
		return block.StartLine < first || block.EndLine > last || block.NumStmt == 0
	})
}

// joinGaps names the gaps in order, and joins those with at most one line between them.
func joinGaps(gaps []gap) []string {
	slices.SortFunc(gaps, func(a, b gap) int { return cmp.Or(cmp.Compare(a.file, b.file), a.from-b.from) })
	places := []string{}
	for i := 0; i < len(gaps); i++ {
		g := gaps[i]
		for ; i+1 < len(gaps) && gaps[i+1].file == g.file && gaps[i+1].from <= g.to+2; i++ {
			g.to = max(g.to, gaps[i+1].to)
		}
		place := fmt.Sprint(g.file, ":", g.from)
		if g.to > g.from {
			place += fmt.Sprint("-", g.to)
		}
		places = append(places, place)
	}
	return places
}

// linesIn returns the lines of a block's first and last statements, which leaves out its braces.
func (p *Package) linesIn(d *declaration, block cover.ProfileBlock) (from, to int) {
	from, to = block.EndLine, block.StartLine
	for n := range ast.Preorder(d.node) {
		_, isBlock := n.(*ast.BlockStmt)
		if statement, ok := n.(ast.Stmt); ok && !isBlock {
			at := p.fset.Position(statement.Pos())
			if (at.Line > block.StartLine || at.Line == block.StartLine && at.Column >= block.StartCol) &&
				(at.Line < block.EndLine || at.Line == block.EndLine && at.Column < block.EndCol) {
				from, to = min(from, at.Line), max(to, at.Line)
			}
		}
	}
	return min(from, to), max(from, to)
}

// resultLine returns the line of a function's last statement if that returns a value that is
// neither a constant nor an error, and 0 otherwise.
func (p *Package) resultLine(d *declaration) int {
	body := d.node.(*ast.FuncDecl).Body.List
	if last, ok := body[len(body)-1].(*ast.ReturnStmt); ok {
		for _, result := range last.Results {
			t := d.pkg.TypesInfo.Types[result]
			if t.Value == nil && !t.IsNil() && t.Type != types.Universe.Lookup("error").Type() {
				return p.fset.Position(last.Pos()).Line
			}
		}
	}
	return 0
}
