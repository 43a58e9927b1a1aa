package benchfile

import (
	"bytes"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/cpuid/v2"
	"golang.org/x/perf/benchfmt"
)

// Writer writes the Go benchmark format as `go test` lays it out, with tabs between the columns.
// Scripts cut on those tabs, which rules out [benchfmt.Writer]: it writes spaces, and large counts
// with an exponent.
type Writer struct{ out *bytes.Buffer }

// NewWriter returns a Writer that appends to out.
func NewWriter(out *bytes.Buffer) *Writer { return &Writer{out} }

// NewSolverWriter returns a Writer that has written the opening of solvebench's own results: this
// machine, the package, and that one sample of states is enough.
func NewSolverWriter(out *bytes.Buffer) *Writer {
	w := NewWriter(out)
	// As a comment, these do not keep benchstat from comparing runs in which they differ.
	w.Comment(fmt.Sprintf("%s, %d logical CPUs", runtime.Version(), runtime.NumCPU()))
	w.Config("goos", runtime.GOOS)
	w.Config("goarch", runtime.GOARCH)
	w.Config("pkg", "example.com/solvebench/bench")
	w.CPU()
	w.line(StatesDeclaration)
	return w
}

// CPU writes the name of this machine's processor, if that is known.
func (w *Writer) CPU() {
	if name := strings.TrimSpace(cpuid.CPU.BrandName); name != "" {
		w.Config("cpu", name)
	}
}

func (w *Writer) line(text string) { w.out.WriteString(text + "\n") }

// Comment writes text on one line that readers pass over.
func (w *Writer) Comment(text string) { w.line("# " + strings.Join(strings.Fields(text), " ")) }

// Config sets a key such as pkg or cpu for the results that follow.
func (w *Writer) Config(key, value string) { w.line(key + ": " + value) }

// Units writes a Unit line for each declaration, in sorted order.
func (w *Writer) Units(declared benchfmt.UnitMetadataMap) {
	var lines []string
	for _, unit := range declared {
		lines = append(lines, fmt.Sprintf("Unit %s %s=%s", unit.OrigUnit, unit.Key, unit.Value))
	}
	for _, line := range slices.Sorted(slices.Values(lines)) {
		w.line(line)
	}
}

// Failure marks a benchmark as failed. The name starts with "Benchmark".
func (w *Writer) Failure(name string) { w.line("--- FAIL: " + name) }

// Result writes one sample. The name starts with "Benchmark".
func (w *Writer) Result(name string, iterations int, values ...Value) {
	fmt.Fprintf(w.out, "%s\t%d", name, iterations)
	for _, value := range values {
		fmt.Fprintf(w.out, "\t%s %s", value.figure, value.unit)
	}
	w.line("")
}

// Value is one figure of a result, with its unit.
type Value struct{ figure, unit string }

// Nanoseconds returns the time of one operation, with decimals only where they can matter.
func Nanoseconds(ns float64) Value {
	decimals := 0
	if ns < 1000 {
		decimals = 3
	}
	return Value{strconv.FormatFloat(ns, 'f', decimals, 64), "ns/op"}
}

// Count returns a whole number of some unit, such as [Allocs].
func Count[N int64 | uint64](n N, unit string) Value { return Value{fmt.Sprint(n), unit} }

// Values turns figures in base units back into those that `go test` prints, and into its order:
// time first, memory last.
func Values(byUnit map[string]float64) []Value {
	rank, units := map[string]int{Time: -1, Bytes: 1, Allocs: 2}, slices.Sorted(maps.Keys(byUnit))
	slices.SortStableFunc(units, func(a, b string) int { return rank[a] - rank[b] })
	var values []Value
	for _, unit := range units {
		value := byUnit[unit]
		switch unit {
		case Time:
			value, unit = value*1e9, "ns/op"
		case Throughput:
			value, unit = value/1e6, "MB/s"
		}
		values = append(values, Value{fmt.Sprintf("%.15g", value), unit})
	}
	return values
}
