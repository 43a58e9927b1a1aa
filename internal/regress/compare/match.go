package compare

import (
	"fmt"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/benchfile"
)

type benchmark = benchfile.Benchmark

type pair struct{ baseline, candidate *benchmark }

// matchKey is what two benchmarks must share to be paired.
type matchKey struct{ pkg, name, machine string }

type keyFunc func(*benchmark) matchKey

var machineKeys = []string{"goos", "goarch", "cpu"}

// match pairs the benchmarks of two files by ever looser keys, and reports what is left over.
func match(baseline, candidate []*benchmark, report *Report) []pair {
	m := matcher{baseline, candidate, map[*benchmark]*benchmark{}, map[*benchmark]bool{}}
	m.markSeveralProcs(baseline)
	m.markSeveralProcs(candidate)
	m.pairBy(byNameAndMachine, byNameAndMachine)
	// A file that went through grep has lost its pkg: lines.
	usePackage := namesPackages(baseline) && namesPackages(candidate)
	whole := byName(usePackage, "")
	m.pairBy(whole, whole)
	oldBare, newBare := byName(usePackage, sharedSuffix(baseline)), byName(usePackage, sharedSuffix(candidate))
	m.pairBy(oldBare, newBare)
	// With GOMAXPROCS=1 there is no suffix, so one that all names share may be part of the name.
	m.pairBy(whole, newBare)
	m.pairBy(oldBare, whole)

	var pairs []pair
	for _, b := range candidate {
		if partner := m.partners[b]; partner != nil {
			pairs = append(pairs, pair{partner, b})
		} else {
			report.Added = append(report.Added, idOf(b))
		}
	}
	for _, b := range baseline {
		if m.partners[b] == nil {
			report.Removed = append(report.Removed, idOf(b))
		}
	}
	warnOfDifferences(pairs, &report.Warnings)
	return pairs
}

type matcher struct {
	baseline, candidate []*benchmark
	partners            map[*benchmark]*benchmark
	severalProcs        map[*benchmark]bool
}

// pairBy pairs the unpaired benchmarks whose key is unique in each file.
func (m matcher) pairBy(oldKey, newKey keyFunc) {
	olds, news := groupBy(m.baseline, oldKey), groupBy(m.candidate, newKey)
	for key, group := range news {
		if len(group) != 1 || len(olds[key]) != 1 {
			continue
		}
		baseline, candidate := olds[key][0], group[0]
		ambiguous := baseline.Name != candidate.Name && (m.severalProcs[baseline] || m.severalProcs[candidate])
		if !ambiguous && m.partners[baseline] == nil && m.partners[candidate] == nil {
			m.partners[baseline], m.partners[candidate] = candidate, baseline
		}
	}
}

// markSeveralProcs marks each X that has an X-2 beside it, as under `-cpu 1,2`. It must not be
// paired with X-8.
func (m matcher) markSeveralProcs(file []*benchmark) {
	named := groupBy(file, byName(true, ""))
	for _, b := range file {
		if bare, _ := benchfile.CutProcs(b.Name); bare != b.Name {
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
	_, suffix := benchfile.CutProcs(file[0].Name)
	if slices.ContainsFunc(file, func(b *benchmark) bool { return !strings.HasSuffix(b.Name, suffix) }) {
		return ""
	}
	return suffix
}

// warnOfDifferences warns where paired benchmarks come from different machines or values of GOMAXPROCS.
func warnOfDifferences(pairs []pair, warnings *Warnings) {
	add := func(what, baseline, candidate string) {
		if baseline != candidate {
			warnings.Addf("%s differs, which may itself explain a change: %s against %s", what, baseline, candidate)
		}
	}
	for _, p := range pairs {
		for _, key := range machineKeys {
			add(key, fmt.Sprintf("%q", p.baseline.Config[key]), fmt.Sprintf("%q", p.candidate.Config[key]))
		}
		add("GOMAXPROCS", procsOf(p.baseline.Name, p.candidate.Name), procsOf(p.candidate.Name, p.baseline.Name))
	}
}

// procsOf returns the GOMAXPROCS in name, as far as it differs from that in its partner's.
func procsOf(name, partner string) string {
	if bare, _ := benchfile.CutProcs(partner); bare == name || name == partner {
		return "1"
	}
	_, suffix := benchfile.CutProcs(name)
	return strings.TrimPrefix(suffix, "-")
}
