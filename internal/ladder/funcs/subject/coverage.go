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

// Coverage reads the coverage profiles of the processes that ran f. It returns nil for a function
// whose coverage is not measured. A process that crashed has left no profile.
func (p *Package) Coverage(f *Function, profiles []string) *Coverage {
	if len(f.reach) == 0 || !p.measured(f.reach[0]) {
		return nil
	}
	blocks := readBlocks(profiles)
	type gap struct {
		file     string
		from, to int
	}
	var gaps []gap
	c := &Coverage{NeverRan: []string{}}
	for i, d := range f.reach {
		if f, ok := d.node.(*ast.FuncDecl); ok && f.Body == nil {
			c.Assembly = true
		}
		name := filepath.Base(d.path)
		if d.inTest() {
			name = exposed(name)
		}
		first, last := p.fset.Position(d.node.Pos()).Line, p.fset.Position(d.node.End()).Line
		for block, ran := range blocks[d.pkg.PkgPath+"/"+name] {
			if !d.isFunc() || block.StartLine < first || block.EndLine > last || block.NumStmt == 0 {
				continue
			}
			if c.Statements += block.NumStmt; ran {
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
	slices.SortFunc(gaps, func(a, b gap) int { return cmp.Or(cmp.Compare(a.file, b.file), a.from-b.from) })
	for i := 0; i < len(gaps); i++ {
		g := gaps[i]
		for ; i+1 < len(gaps) && gaps[i+1].file == g.file && gaps[i+1].from <= g.to+2; i++ {
			g.to = max(g.to, gaps[i+1].to)
		}
		place := fmt.Sprint(g.file, ":", g.from)
		if g.to > g.from {
			place += fmt.Sprint("-", g.to)
		}
		c.NeverRan = append(c.NeverRan, place)
	}
	if c.Statements == 0 {
		return nil
	}
	return c
}

// readBlocks returns whether each block ran in any of the profiles, by file.
func readBlocks(paths []string) map[string]map[cover.ProfileBlock]bool {
	blocks := map[string]map[cover.ProfileBlock]bool{}
	for _, path := range paths {
		profiles, _ := cover.ParseProfiles(path)
		for _, profile := range profiles {
			if blocks[profile.FileName] == nil {
				blocks[profile.FileName] = map[cover.ProfileBlock]bool{}
			}
			for _, block := range profile.Blocks {
				ran := block.Count > 0
				block.Count = 0
				blocks[profile.FileName][block] = blocks[profile.FileName][block] || ran
			}
		}
	}
	return blocks
}

// linesIn returns the lines of a block's first and last statements, which leaves out its braces.
func (p *Package) linesIn(d *declaration, block cover.ProfileBlock) (from, to int) {
	from, to = block.EndLine, block.StartLine
	ast.Inspect(d.node, func(n ast.Node) bool {
		if _, isBlock := n.(*ast.BlockStmt); isBlock {
			return true
		}
		if statement, ok := n.(ast.Stmt); ok {
			at := p.fset.Position(statement.Pos())
			if (at.Line > block.StartLine || at.Line == block.StartLine && at.Column >= block.StartCol) &&
				(at.Line < block.EndLine || at.Line == block.EndLine && at.Column < block.EndCol) {
				from, to = min(from, at.Line), max(to, at.Line)
			}
		}
		return true
	})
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
