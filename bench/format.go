package bench

import (
	"bytes"
	"fmt"
	"runtime"
	"strconv"
	"strings"

	"github.com/klauspost/cpuid/v2"
)

// statesUnit tells benchstat that one sample of a count is enough.
const statesUnit = "Unit states/op assume=exact better=lower"

// GoFormat returns the results in the Go benchmark format, which benchstat reads. A solver that
// was left out becomes a comment, and a wrong one a failure as `go test` would print it.
func (r Results) GoFormat() []byte {
	var out bytes.Buffer
	// As comments, these do not keep benchstat from comparing runs in which they differ.
	fmt.Fprintf(&out, "# %s, %d logical CPUs\n", runtime.Version(), runtime.NumCPU())
	fmt.Fprintf(&out, "goos: %s\ngoarch: %s\npkg: example.com/solvebench/bench\n", runtime.GOOS, runtime.GOARCH)
	if name := strings.TrimSpace(cpuid.CPU.BrandName); name != "" {
		fmt.Fprintf(&out, "cpu: %s\n", name)
	}
	fmt.Fprintln(&out, statesUnit)
	for _, ladder := range r.Ladders {
		for _, rung := range ladder.Rungs {
			rung.writeTo(&out)
		}
	}
	return out.Bytes()
}

func (g Rung) writeTo(out *bytes.Buffer) {
	if g.LeftOut != "" {
		fmt.Fprintf(out, "# left out: %s %s\n", g.Name, strings.Join(strings.Fields(g.LeftOut), " "))
	}
	if g.Failure != nil {
		fmt.Fprintf(out, "--- FAIL: Benchmark%s\n", g.Name)
	}
	for _, sample := range g.Samples {
		decimals := 0
		if sample.Nanoseconds < 1000 {
			decimals = 3
		}
		fmt.Fprintf(out, "Benchmark%s\t%d\t%s ns/op", g.Name, sample.N, strconv.FormatFloat(sample.Nanoseconds, 'f', decimals, 64))
		if g.Result.States > 0 {
			fmt.Fprintf(out, "\t%d states/op", g.Result.States)
		}
		fmt.Fprintf(out, "\t%d B/op\t%d allocs/op\n", sample.Bytes, sample.Allocs)
	}
}
