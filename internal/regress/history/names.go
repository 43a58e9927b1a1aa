package history

import (
	"slices"
	"strings"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
)

// topLevel returns the benchmark function in which a benchmark lies.
func topLevel(id compare.ID) compare.ID {
	return compare.ID{Package: id.Package, Benchmark: gotest.TopLevel(id.Benchmark)}
}

// register indexes a benchmark under its name. A sub-benchmark replaces a parent that was known only by name.
func (t *timeline) register(b *benchmark) {
	t.byID[b.id] = b
	top := topLevel(b.id)
	if top == b.id {
		return
	}
	t.families[top] = append(t.families[top], b.id)
	if parent := t.byID[top]; parent != nil && len(parent.series) == 0 {
		delete(t.byID, top)
		t.benchmarks = slices.DeleteFunc(t.benchmarks, func(other *benchmark) bool { return other == parent })
	}
}

// withSubBenchmarks replaces each top-level name by those of its present sub-benchmarks, if it has any.
// The gate finds those only by running their parent, which it does not do if the code is the same.
func (t *timeline) withSubBenchmarks(ids []compare.ID) (all []compare.ID) {
	for _, id := range ids {
		before := len(all)
		for _, sub := range t.families[id] {
			if t.isPresent(sub) {
				all = append(all, sub)
			}
		}
		if len(all) == before {
			all = append(all, id)
		}
	}
	return all
}

func (t *timeline) isPresent(id compare.ID) bool { return t.byID[id] != nil && !t.byID[id].removed }

// newcomers returns the names that a comparison adds. A new benchmark that also runs against the old
// code is not listed as added, but has rows.
func (t *timeline) newcomers(c *comparison) []compare.ID {
	names := slices.Clone(c.added)
	for _, id := range slices.Concat(c.rewritten, t.withSubBenchmarks(c.same)) {
		if t.byID[id] == nil && !slices.Contains(names, id) {
			names = append(names, id)
		}
	}
	return names
}

// addAndRemove follows the benchmarks that come, go and change their names in a comparison with the
// previous commit.
func (t *timeline) addAndRemove(index int, c *comparison) {
	added, removed := c.added, t.withSubBenchmarks(c.removed)
	for _, id := range removed {
		if b := t.byID[id]; b != nil {
			b.removed = true
		}
	}
	newNames := renames(removed, t.newcomers(c))
	for _, former := range removed {
		if name, renamed := newNames[former]; renamed && t.byID[former] != nil && t.byID[name] == nil {
			b := t.byID[former]
			delete(t.byID, former)
			b.id, b.formerNames, b.removed = name, append(b.formerNames, former), false
			t.register(b)
			b.carryOver(index, "renamed from "+former.Benchmark)
		}
	}
	for _, id := range added {
		if b := t.byID[id]; b != nil && b.last < index {
			for absent := b.last + 1; absent < index; absent++ {
				b.untimed = append(b.untimed, absent)
			}
			b.carryOver(index, "back after it was removed")
		}
		if !t.settings.Skips(id.Package, id.Benchmark) {
			t.benchmark(id, index)
		}
	}
}

// renames guesses which of the benchmarks that one commit removed and added are the same. A pair
// must be the only two that agree in one of these ways, which are tried in order.
func renames(removed, added []compare.ID) map[compare.ID]compare.ID {
	type key [2]string
	newNames, taken := map[compare.ID]compare.ID{}, map[compare.ID]bool{}
	for _, keyOf := range []func(pkg, function, rest string) key{
		func(_, function, rest string) key { return key{function, rest} }, // moved to another package
		func(pkg, _, rest string) key { return key{pkg, rest} },           // the function was renamed
		func(pkg, function, _ string) key { return key{pkg, function} },   // a sub-benchmark was
	} {
		group := func(ids []compare.ID) map[key][]compare.ID {
			groups := map[key][]compare.ID{}
			for _, id := range ids {
				if function, rest, _ := strings.Cut(id.Benchmark, "/"); !taken[id] {
					k := keyOf(id.Package, function, rest)
					groups[k] = append(groups[k], id)
				}
			}
			return groups
		}
		successors := group(added)
		for k, former := range group(removed) {
			if len(former) == 1 && len(successors[k]) == 1 {
				newNames[former[0]] = successors[k][0]
				taken[former[0]], taken[successors[k][0]] = true, true
			}
		}
	}
	return newNames
}
