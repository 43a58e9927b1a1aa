package history

import (
	"strings"

	"example.com/solvebench/internal/regress/compare"
)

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
