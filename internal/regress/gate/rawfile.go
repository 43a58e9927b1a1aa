package gate

import (
	"bytes"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"example.com/solvebench/internal/base/benchfile"
)

// rawFile writes one side's samples for benchstat, a line for each process as first linked.
func (p *processes) rawFile(s side, trials []*trial) []byte {
	var text bytes.Buffer
	out := benchfile.NewWriter(&text)
	for _, key := range []string{"goos", "goarch", "cpu"} {
		out.Config(key, p.config[key])
	}
	out.Units(p.declared)
	procs := ""
	if n := runtime.GOMAXPROCS(0); n > 1 {
		procs = fmt.Sprint("-", n)
	}
	for i, t := range trials {
		if i == 0 || t.id.Package != trials[i-1].id.Package {
			out.Config("pkg", t.id.Package)
		}
		for _, pair := range slices.Concat(t.pairs[screening], t.pairs[confirming]) {
			out.Result(t.id.Benchmark+procs, pair[s].iterations, benchfile.Values(pair[s].values)...)
		}
	}
	return text.Bytes()
}

// unitsOf lists time first and memory last, as `go test` does.
func unitsOf(s sample) []string { return benchfile.SortUnits(slices.Collect(maps.Keys(s.values))) }
