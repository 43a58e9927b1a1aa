package gate

import (
	"fmt"
	"maps"
	"runtime"
	"slices"

	"example.com/solvebench/internal/base/benchfile"
)

// rawFile writes one side's samples for benchstat, a line for each process as first linked.
func (p *processes) rawFile(s side, trials []*trial) []byte {
	var text []byte
	for _, key := range []string{"goos", "goarch", "cpu"} {
		text = fmt.Appendf(text, "%s: %s\n", key, p.config[key])
	}
	var unitLines []string
	for _, unit := range p.declared {
		unitLines = append(unitLines, fmt.Sprintf("Unit %s %s=%s\n", unit.OrigUnit, unit.Key, unit.Value))
	}
	for _, line := range slices.Sorted(slices.Values(unitLines)) {
		text = append(text, line...)
	}
	procs := ""
	if n := runtime.GOMAXPROCS(0); n > 1 {
		procs = fmt.Sprint("-", n)
	}
	for i, t := range trials {
		if i == 0 || t.id.Package != trials[i-1].id.Package {
			text = fmt.Appendf(text, "pkg: %s\n", t.id.Package)
		}
		for _, pair := range slices.Concat(t.pairs[screening], t.pairs[confirming]) {
			text = fmt.Appendf(text, "%s%s\t%d", t.id.Benchmark, procs, pair[s].iterations)
			for _, unit := range unitsOf(pair[s]) {
				text = appendValue(text, pair[s].values[unit], unit)
			}
			text = append(text, '\n')
		}
	}
	return text
}

// appendValue restores the units that `go test` prints, which other tools expect.
func appendValue(text []byte, value float64, unit string) []byte {
	switch unit {
	case benchfile.Time:
		value, unit = value*1e9, "ns/op"
	case benchfile.Throughput:
		value, unit = value/1e6, "MB/s"
	}
	return fmt.Appendf(text, "\t%.15g %s", value, unit)
}

// unitsOf lists time first and memory last, as `go test` does.
func unitsOf(s sample) []string {
	rank := map[string]int{benchfile.Time: -1, benchfile.Bytes: 1, benchfile.Allocs: 2}
	units := slices.Sorted(maps.Keys(s.values))
	slices.SortStableFunc(units, func(a, b string) int { return rank[a] - rank[b] })
	return units
}
