package bench

import (
	"bytes"

	"example.com/solvebench/internal/base/benchfile"
)

// GoFormat returns the results in the Go benchmark format, which benchstat reads. A solver that
// was left out becomes a comment, and a wrong one a failure as `go test` would print it.
func (r Results) GoFormat() []byte {
	var text bytes.Buffer
	out := benchfile.NewSolverWriter(&text)
	for _, ladder := range r.Ladders {
		for _, rung := range ladder.Rungs {
			rung.writeTo(out)
		}
	}
	return text.Bytes()
}

func (g Rung) writeTo(out *benchfile.Writer) {
	if g.LeftOut != "" {
		out.Comment("left out: " + g.Name + " " + g.LeftOut)
	}
	if g.Failure != nil {
		out.Failure("Benchmark" + g.Name)
	}
	for _, sample := range g.Samples {
		values := []benchfile.Value{benchfile.Nanoseconds(sample.Nanoseconds)}
		if g.Result.States > 0 {
			values = append(values, benchfile.Count(g.Result.States, benchfile.States))
		}
		values = append(values, benchfile.Count(sample.Bytes, benchfile.Bytes), benchfile.Count(sample.Allocs, benchfile.Allocs))
		out.Result("Benchmark"+g.Name, sample.N, values...)
	}
}
