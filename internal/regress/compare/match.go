package compare

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/benchfile"
)

type benchmark = benchfile.Benchmark

type pair struct{ before, after *benchmark }

// matchKey is what two benchmarks must share to be paired.
type matchKey struct{ pkg, name, machine string }

type keyFunc func(*benchmark) matchKey

var (
	machineKeys = []string{"goos", "goarch", "cpu"}
	procsSuffix = regexp.MustCompile(`-\d+$`)
)

// match pairs the benchmarks of two files by ever looser keys, and reports what is left over.
func match(before, after []*benchmark, report *Report) []pair {
	m := matcher{before, after, map[*benchmark]*benchmark{}, map[*benchmark]bool{}}
	m.markSeveralProcs(before)
	m.markSeveralProcs(after)
	m.pairBy(byNameAndMachine, byNameAndMachine)
	// A file that went through grep has lost its pkg: lines.
	usePackage := namesPackages(before) && namesPackages(after)
	whole := byName(usePackage, "")
	m.pairBy(whole, whole)
	oldBare, newBare := byName(usePackage, sharedSuffix(before)), byName(usePackage, sharedSuffix(after))
	m.pairBy(oldBare, newBare)
	// With GOMAXPROCS=1 there is no suffix, so one that all names share may be part of the name.
	m.pairBy(whole, newBare)
	m.pairBy(oldBare, whole)

	var pairs []pair
	for _, b := range after {
		if partner := m.partners[b]; partner != nil {
			pairs = append(pairs, pair{partner, b})
		} else {
			report.Added = append(report.Added, idOf(b))
		}
	}
	for _, b := range before {
		if m.partners[b] == nil {
			report.Removed = append(report.Removed, idOf(b))
		}
	}
	report.Warnings = append(report.Warnings, differences(pairs)...)
	return pairs
}

type matcher struct {
	before, after []*benchmark
	partners      map[*benchmark]*benchmark
	severalProcs  map[*benchmark]bool
}

// pairBy pairs the benchmarks that are still single and are alone with their key in each file.
func (m matcher) pairBy(oldKey, newKey keyFunc) {
	olds, news := groupBy(m.before, oldKey), groupBy(m.after, newKey)
	for key, group := range news {
		if len(group) != 1 || len(olds[key]) != 1 {
			continue
		}
		before, after := olds[key][0], group[0]
		ambiguous := before.Name != after.Name && (m.severalProcs[before] || m.severalProcs[after])
		if !ambiguous && m.partners[before] == nil && m.partners[after] == nil {
			m.partners[before], m.partners[after] = after, before
		}
	}
}

// markSeveralProcs finds the X that `-cpu 1,2` leaves beside X-2: neither stands for X-8.
func (m matcher) markSeveralProcs(file []*benchmark) {
	named := groupBy(file, byName(true, ""))
	for _, b := range file {
		if bare := procsSuffix.ReplaceAllString(b.Name, ""); bare != b.Name {
			for _, sibling := range named[matchKey{pkg: b.Package, name: bare}] {
				m.severalProcs[sibling] = true
			}
		}
	}
}

func groupBy(file []*benchmark, keyOf keyFunc) map[matchKey][]*benchmark {
	groups := map[matchKey][]*benchmark{}
	for _, b := range file {
		key := keyOf(b)
		groups[key] = append(groups[key], b)
	}
	return groups
}

func byNameAndMachine(b *benchmark) matchKey {
	key := matchKey{pkg: b.Package, name: b.Name}
	for _, name := range machineKeys {
		key.machine += b.Config[name] + "\n"
	}
	return key
}

func byName(usePackage bool, lessSuffix string) keyFunc {
	return func(b *benchmark) matchKey {
		key := matchKey{name: strings.TrimSuffix(b.Name, lessSuffix)}
		if usePackage {
			key.pkg = b.Package
		}
		return key
	}
}

func namesPackages(file []*benchmark) bool {
	return slices.ContainsFunc(file, func(b *benchmark) bool { return b.Package != "" })
}

// sharedSuffix returns the -N that ends every name. One that only some have, as in Size-64 beside
// Size-128, is not taken for GOMAXPROCS.
func sharedSuffix(file []*benchmark) string {
	suffix := procsSuffix.FindString(file[0].Name)
	if slices.ContainsFunc(file, func(b *benchmark) bool { return !strings.HasSuffix(b.Name, suffix) }) {
		return ""
	}
	return suffix
}

// differences names, once each, what differs between benchmarks that were paired all the same.
func differences(pairs []pair) []string {
	var found []string
	add := func(what, before, after string) {
		warning := fmt.Sprintf("%s differs, which may itself explain a change: %s against %s", what, before, after)
		if before != after && !slices.Contains(found, warning) {
			found = append(found, warning)
		}
	}
	for _, p := range pairs {
		for _, key := range machineKeys {
			add(key, fmt.Sprintf("%q", p.before.Config[key]), fmt.Sprintf("%q", p.after.Config[key]))
		}
		add("GOMAXPROCS", procsOf(p.before.Name, p.after.Name), procsOf(p.after.Name, p.before.Name))
	}
	return found
}

// procsOf returns the GOMAXPROCS in name, as far as it differs from that in its partner's.
func procsOf(name, partner string) string {
	if procsSuffix.ReplaceAllString(partner, "") == name || name == partner {
		return "1"
	}
	return strings.TrimPrefix(procsSuffix.FindString(name), "-")
}
