package gate

import (
	"bytes"
	"fmt"

	"example.com/solvebench/internal/base/benchfile"
)

// rawFile writes one side's samples for benchstat, a line for each. Those of other layouts are left
// out, as they come from other binaries.
func (r *run) rawFile(side int) []byte {
	var text bytes.Buffer
	out := benchfile.NewWriter(&text)
	for _, id := range r.sameCode {
		out.Comment(id.Qualified() + " has the same code on both sides, and was not run")
	}
	if len(r.benchmarks) == 0 {
		return text.Bytes()
	}
	tree := r.benchmarks[0].group.packages[headSide].Tree
	out.Config("goos", tree.GOOS)
	out.Config("goarch", tree.GOARCH)
	out.CPU()
	out.Units(r.declared)
	for i, b := range r.benchmarks {
		if i == 0 || b.Package != r.benchmarks[i-1].Package {
			out.Config("pkg", b.Package)
		}
		name := b.name
		if b.first.Procs > 1 {
			name = fmt.Sprint(name, "-", b.first.Procs)
		}
		for _, round := range b.Screening {
			for _, pair := range round.Pairs {
				out.Result(name, pair[side].Iterations, benchfile.Values(pair[side].Values)...)
			}
		}
	}
	return text.Bytes()
}
