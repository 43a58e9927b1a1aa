package gate

import (
	"bytes"
	"fmt"
	"slices"

	"example.com/solvebench/internal/base/benchfile"
)

// rawFile writes one side's samples for benchstat, a line for each. Those of other layouts are left
// out, as they come from other binaries. A benchmark that was not timed has the run that found it.
func (d *discovery) rawFile(s side, benchmarks []*evidence) []byte {
	var text bytes.Buffer
	out := benchfile.NewWriter(&text)
	out.Config("goos", d.machine.GOOS)
	out.Config("goarch", d.machine.GOARCH)
	if d.machine.CPU != "" {
		out.Config("cpu", d.machine.CPU)
	}
	out.Units(d.declared)
	for i, e := range benchmarks {
		if i == 0 || e.id.Package != benchmarks[i-1].id.Package {
			out.Config("pkg", e.id.Package)
		}
		samples := slices.Concat(e.samples[screening], e.samples[repeated])
		if len(samples) == 0 {
			out.Comment(e.id.Benchmark + " was not timed; this is its first run")
			samples = []sample{newSample(e.first, 0)}
		}
		for _, sample := range samples {
			name, m := e.id.Benchmark, sample.Pair[s]
			if m.Procs > 1 {
				name = fmt.Sprint(name, "-", m.Procs)
			}
			out.Result(name, m.Iterations, benchfile.Values(sample.values[s])...)
		}
	}
	return text.Bytes()
}
