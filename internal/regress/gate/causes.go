package gate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/verdict"
)

// profilingTime is for all regressions together. Where there are many, most share one cause.
const profilingTime = 10 * time.Second

// regression is a row that fails the gate.
type regression struct {
	*benchmark
	row compare.Row
	why *compare.Explanation
}

// findCauses profiles the largest regressions, and names the edit behind every one.
func (r *run) findCauses(ctx context.Context) error {
	regressions := r.regressions()
	deadline := r.clock() + profilingTime
	for i, regressed := range regressions {
		if left := deadline - r.clock(); left > 0 && !r.options.NoWhy && regressed.isWorthProfiling() {
			r.options.progress(i, len(regressions), "of the regressions, profiling "+regressed.Benchmark)
			if err := r.explain(ctx, regressed, i+1, left/time.Duration(min(3, len(regressions)-i))); ctx.Err() != nil {
				return ctx.Err()
			} else if err != nil {
				r.report.Warnings.Addf("%s could not be profiled: %s", regressed.Benchmark, firstLine(err))
			}
		}
	}
	blamed := map[string]bool{}
	for _, regressed := range regressions {
		if edited := r.likelyEdits(regressed, regressions, nil); len(edited) == 1 || regressed.why != nil && len(regressed.blamedEdits()) > 0 {
			for _, name := range edited {
				blamed[name] = true
			}
		}
	}
	for _, regressed := range regressions {
		edited := r.likelyEdits(regressed, regressions, blamed)
		if regressed.why != nil && len(edited) == 1 {
			r.blameEscape(regressed.why, edited[0])
		}
		r.causes = append(r.causes, Cause{regressed.ID, regressed.row.Unit, r.describeCause(regressed, edited), regressed.why})
	}
	return nil
}

// regressions returns the regressed rows in the order for profiling: the largest first, but taking
// turns among those that run different edits.
func (r *run) regressions() (all []*regression) {
	for _, b := range r.benchmarks {
		for _, row := range b.rows {
			if row.Verdict == compare.Regressed && b.failure == "" {
				all = append(all, &regression{benchmark: b, row: row})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *regression) int { return cmp.Compare(b.row.Delta, a.row.Delta) })
	seen, turn := map[string]int{}, map[*regression]int{}
	for _, regressed := range all {
		if kind := fmt.Sprint(regressed.editsRun, verdict.IsMemory(regressed.row.Unit)); regressed.isWorthProfiling() {
			turn[regressed], seen[kind] = seen[kind], seen[kind]+1
		}
	}
	slices.SortStableFunc(all, func(a, b *regression) int { return turn[a] - turn[b] })
	return all
}

// isWorthProfiling reports whether the row is a time or memory. B/op counts only if allocs/op, which
// is more exact, did not regress too.
func (g *regression) isWorthProfiling() bool {
	allocsToo := slices.ContainsFunc(g.rows, func(row compare.Row) bool { return row.Unit == benchfile.Allocs && row.Verdict == compare.Regressed })
	return g.row.Unit == benchfile.Time || g.row.Unit == benchfile.Allocs || g.row.Unit == benchfile.Bytes && !allocsToo
}

// blamedEdits returns the edited functions that the profiles blame most. An edited caller and an edited
// callee are blamed alike.
func (g *regression) blamedEdits() (names []string) {
	const nearly = 0.8
	for _, f := range g.why.Functions {
		if first := g.why.Functions[0]; f.Edited && f.New-f.Old >= nearly*(first.New-first.Old) {
			names = append(names, f.Name)
		}
	}
	return names
}

// likelyEdits narrows the edited functions that a benchmark runs down to those that its own profiles
// blame or call, and then to those that are known to cause another regression.
func (r *run) likelyEdits(g *regression, all []*regression, blamed map[string]bool) []string {
	candidates := g.editsRun
	if candidates == nil {
		in := inputsOf(r.sides[headSide], g.group.linked)
		candidates = slices.DeleteFunc(slices.Sorted(maps.Keys(r.edits.functions)), func(name string) bool {
			return !in.compiles(r.edits.functions[name].File) || slices.Contains(r.report.NotBenchmarked, r.edits.functions[name])
		})
	}
	var lines []compare.Line
	for _, other := range all {
		if other.benchmark != g.benchmark || other.why == nil {
			continue
		}
		if names := r.editsAmong(other.blamedEdits()); len(names) > 0 {
			return names
		}
		lines = append(lines, other.why.Lines...)
	}
	isCalled := func(name string) bool {
		call := name[strings.LastIndex(name, ".")+1:] + "("
		return slices.ContainsFunc(lines, func(line compare.Line) bool { return strings.Contains(line.Text, call) })
	}
	for _, likely := range []func(string) bool{isCalled, func(name string) bool { return blamed[name] }} {
		if narrowed := slices.DeleteFunc(slices.Clone(candidates), func(name string) bool { return !likely(name) }); len(narrowed) > 0 {
			candidates = narrowed
		}
	}
	return candidates
}

// blameEscape moves added memory from unchanged code to the one edit that the benchmark runs. An edit
// that lets a value escape makes its caller allocate. The lines still show where that happens.
func (r *run) blameEscape(explanation *compare.Explanation, edited string) {
	if !verdict.IsMemory(explanation.Unit) || len(explanation.Functions) == 0 || explanation.Functions[0].Edited {
		return
	}
	place, caller := r.edits.functions[edited], explanation.Functions[0]
	explanation.Functions[0] = compare.Function{Name: edited, Edited: true, New: caller.New - caller.Old, File: place.File, Line: place.Line}
}

func (r *run) describeCause(g *regression, edited []string) string {
	if len(edited) == 0 {
		return "no edited function, but " + g.group.noProof.reason
	}
	cause := "the edits of " + display.SomeOf(edited)
	if place := r.edits.functions[edited[0]]; len(edited) == 1 {
		cause = fmt.Sprintf("the edit of %s (%s:%d)", place.Name, place.File, place.Line)
	}
	if others := r.otherEdits(g.group.suite); len(others) > 0 {
		cause += ", or the change of " + display.SomeOf(others)
	}
	return cause
}

// otherEdits names what else differs in a suite's binary and can make any function slower: constants,
// variables, types and the versions of dependencies. A profile cannot tell those from a function's own edit.
func (r *run) otherEdits(s *suite) (names []string) {
	for _, pkg := range slices.Sorted(maps.Keys(gotest.LocalFolders(s.linked))) {
		for _, name := range r.edits.sources[headSide].EditedDeclarations(pkg, r.edits.sources[baseSide]) {
			names = append(names, path.Base(pkg)+"."+name)
		}
	}
	return append(names, namesOf(r.changes, func(c change) bool { return setsModules(c.name) && path.Ext(c.name) != ".sum" })...)
}
