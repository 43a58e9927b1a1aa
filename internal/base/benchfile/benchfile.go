// Package benchfile reads and writes the Go benchmark format. Text goes into [Read], and a [File] comes
// out, with the samples of each benchmark and any sign that the run failed.
//
// Package benchfmt of x/perf parses the lines, but only of a clean file. So the text is first decoded,
// the prefix that a CI system puts before each line is cut off (prefix.go), and the results are picked
// out of log lines and `go test -json` events, and joined where a log line has split one (filter.go).
//
// The package also takes names apart (name.go), finds the sizes in them (series.go), and summarises
// samples as benchstat does (median.go).
package benchfile

import (
	"bytes"
	"fmt"
	"io"
	"math"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchproc"
	"golang.org/x/perf/benchunit"

	"example.com/solvebench/internal/base/files"
)

// Units of the testing package, in the base form under which a [Benchmark] keeps them.
const (
	Time       = "sec/op"
	Throughput = "B/s"
	Bytes      = "B/op"
	Allocs     = "allocs/op"
)

// States is the unit in which solvebench's own results count a solver's work.
const States = "states/op"

// StatesDeclaration is the line that tells benchstat that one sample of states is enough.
const StatesDeclaration = "Unit " + States + " assume=exact better=lower"

const sizeLimit = 256 << 20

// File is the content of one result file.
type File struct {
	Name       string
	Benchmarks []*Benchmark // in order of first appearance
	Units      benchfmt.UnitMetadataMap
	// Failure is nil unless the file shows a run that failed, crashed or was cut off.
	Failure error
	// Warnings name the lines that look like results but could not be used.
	Warnings []string
}

// Benchmark holds every result of one name in one package on one kind of machine.
type Benchmark struct {
	Package string
	Name    string            // without "Benchmark", with any GOMAXPROCS suffix
	Config  map[string]string // the "key: value" lines in force at its first result
	Units   []string          // in order of first appearance
	// Samples are finite and in base units (sec/op, not ns/op), in the order of the file.
	Samples map[string][]float64
}

// Read reads the file at path. A file without results is no error.
func Read(path string) (*File, error) {
	text, err := files.ReadText(path, sizeLimit)
	if err != nil {
		return nil, err
	}
	return parse(path, text)
}

// ReadFrom is [Read] for a stream, which messages call name.
func ReadFrom(r io.Reader, name string) (*File, error) {
	text, err := files.ReadTextFrom(r, name, sizeLimit)
	if err != nil {
		return nil, err
	}
	return parse(name, text)
}

// Parse is [Read] for bytes in memory, which messages call name.
func Parse(name string, raw []byte) (*File, error) {
	text, err := files.DecodeText(raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return parse(name, text)
}

func parse(name string, text []byte) (*File, error) {
	file := &File{Name: name}
	kept := filterLog(file, string(text))
	identity, err := new(benchproc.ProjectionParser).Parse("pkg,goos,goarch,cpu,.fullname", nil)
	if err != nil {
		return nil, err
	}
	byIdentity := map[benchproc.Key]*Benchmark{}
	reader := benchfmt.NewReader(bytes.NewReader(kept.text), name)
	for reader.Scan() {
		_, line := reader.Result().Pos()
		switch record := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			file.warn(kept.origins[line-1], record.Msg)
		case *benchfmt.Result:
			key := identity.Project(record)
			if byIdentity[key] == nil {
				byIdentity[key] = newBenchmark(record)
				file.Benchmarks = append(file.Benchmarks, byIdentity[key])
			}
			if err := byIdentity[key].add(record); err != nil {
				file.warn(kept.origins[line-1], err.Error())
			}
		}
	}
	file.Units = reader.Units()
	return file, reader.Err()
}

// warn adds a warning about a line, up to a limit.
func (f *File) warn(line int, problem string) {
	const most = 10
	switch {
	case len(f.Warnings) < most:
		f.Warnings = append(f.Warnings, fmt.Sprintf("%s:%d: %s", f.Name, line, problem))
	case len(f.Warnings) == most:
		f.Warnings = append(f.Warnings, f.Name+": further lines could not be used")
	}
}

func newBenchmark(first *benchfmt.Result) *Benchmark {
	config := map[string]string{}
	for _, entry := range first.Config {
		config[entry.Key] = string(bytes.TrimSpace(entry.Value))
	}
	return &Benchmark{
		Package: config["pkg"], Name: first.Name.String(), Config: config, Samples: map[string][]float64{},
	}
}

// add appends the values of a result. It leaves out any impossible one, and returns an error for it.
func (b *Benchmark) add(result *benchfmt.Result) (err error) {
	for _, measured := range result.Values {
		// benchfmt leaves a zero in its original unit.
		value, unit := benchunit.Tidy(measured.Value, measured.Unit)
		// A unit of the benchmark's own may be negative, as a score or a difference is.
		impossible := value < 0 && (unit == Time || unit == Throughput || unit == Bytes || unit == Allocs)
		if impossible || math.IsNaN(value) || math.IsInf(value, 0) {
			err = fmt.Errorf("%.6g %s is not a measurement", value, unit)
			continue
		}
		if b.Samples[unit] == nil {
			b.Units = append(b.Units, unit)
		}
		b.Samples[unit] = append(b.Samples[unit], value)
	}
	return err
}
