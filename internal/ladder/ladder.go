// Package ladder turns the timings of several versions of one job into what a person can act on:
// which version is fastest on which inputs and by how much, where one overtakes another, and how
// each grows.
//
// A Go benchmark file goes in, with names such as BenchmarkDedup/impl=scan/n=100. A [Report] comes
// out, as text with benchstat's comparison, as JSON or as one offline page. The package measures
// nothing. It pairs the samples of two versions by their order, and leaves "faster" to the gate's
// verdict and the name of a growth to package growth.
//
// The samples come from a saved file, from package suite for the games, or from package funcs for any
// Go functions. All three print through this package.
package ladder

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
)

// Run is the timings to analyse, and what the page shows beside them.
type Run struct {
	Results *benchfile.File
	// Versions, if set, are the only versions to take from Results, in order.
	Versions []string

	Title string
	// Checked says, in sentences, how the versions were shown to agree.
	Checked []string
	// Failures are the checks that failed, and Notes other warnings that a reader should see.
	Failures []string
	Notes    []string
	Sources  []Source
}

// Source is the code of a version.
type Source struct {
	Ladder  string // empty if it serves every ladder
	Version string
	Place   string // such as dedup.go:12
	Idea    string
	Text    string
}

// Report is the analysis of a run.
type Report struct {
	Ladders []Ladder `json:"ladders"`
	// Caveats say how the file was read, and what its samples cannot show.
	Caveats []string `json:"caveats,omitempty"`

	run Run
}

// Ladder is the versions of one job, in the order of the run, and their times.
type Ladder struct {
	Name     string   `json:"name"`
	Versions []string `json:"versions"`
	Series   []Series `json:"series"`

	extra bool // it is one of a game's extra benchmarks
}

// Series is inputs that differ only in their size, from the smallest up. The inputs of a ladder that
// are in no such series form a last one, which has no name, sizes, crossovers or growth.
type Series struct {
	Name       string      `json:"name,omitempty"` // with {n} for the size
	Inputs     []Input     `json:"inputs"`
	Leads      []Lead      `json:"leads,omitempty"`
	Crossovers []Crossover `json:"crossovers,omitempty"`
	Growth     []Growth    `json:"growth,omitempty"`
}

// Input holds a timing for each version that ran on it.
type Input struct {
	Name    string   `json:"name"`
	Size    int64    `json:"size,omitempty"`
	Timings []Timing `json:"timings"`
}

// Timing is the medians of one version on one input. Bytes and Allocs are nil if the file has none.
type Timing struct {
	Version     string   `json:"version"`
	Nanoseconds float64  `json:"ns_per_op"`
	Bytes       *float64 `json:"bytes_per_op,omitempty"`
	Allocs      *float64 `json:"allocs_per_op,omitempty"`
	Samples     int      `json:"samples"`

	benchmark *benchfile.Benchmark
}

// mostVersions keeps the tables readable, and bounds the comparisons of every pair.
const mostVersions = 16

// Analyse ranks the versions of each ladder in the run.
func Analyse(run Run) (*Report, error) {
	entries := place(run.Results.Benchmarks, run.Versions)
	if err := requireVersions(run, entries); err != nil {
		return nil, err
	}
	report := &Report{run: run}
	groups := groupBy(entries, (*entry).ladderKey)
	for i, name := range distinctNames(groups) {
		ladder, err := newLadder(name, groups[i], run.Versions)
		if err != nil {
			report.Caveats = append(report.Caveats, err.Error()+".")
			continue
		}
		report.Ladders = append(report.Ladders, ladder)
	}
	if len(report.Ladders) == 0 {
		return nil, errors.New(strings.TrimSuffix(report.Caveats[0], "."))
	}
	if slices.ContainsFunc(entries, func(e *entry) bool { return e.guessed }) && report.compares() {
		report.Caveats = append(report.Caveats,
			"The versions were guessed from the names, which have no part such as impl=NAME. To choose others, give --impl A,B.")
	}
	if report.lacksSamples() {
		report.Caveats = append(report.Caveats, "A verdict needs at least 3 samples of each version, and 10 are better.")
	}
	return report, nil
}

// AnalyseSamples is [Analyse] for the Go benchmark file that this program has just written. If nothing
// was timed, the report has no ladders. Its page then says why, and replaces that of an earlier run.
func AnalyseSamples(run Run, samples []byte) (_ *Report, err error) {
	if run.Results, err = benchfile.Parse(SamplesFile, samples); err != nil {
		return nil, err
	} else if len(run.Results.Benchmarks) == 0 {
		return &Report{run: run}, nil
	}
	return Analyse(run)
}

// AnalyseSaved is [Analyse] for a file from anywhere, which says nothing of how it was measured.
func AnalyseSaved(results *benchfile.File, versions []string) (*Report, error) {
	run := Run{Results: results, Versions: versions, Title: filepath.Base(results.Name), Notes: results.Warnings}
	if results.Failure != nil {
		run.Failures = []string{"The run in the file is not whole: " + results.Failure.Error()}
	}
	report, err := Analyse(run)
	if err == nil {
		report.Caveats = append(report.Caveats, "A saved file does not show that the versions agree. "+
			"Unless they were timed in turns, a drift of the machine counts as a difference.")
	}
	return report, err
}

// requireVersions returns an error if the file lacks a version that was named, or has no times at all.
func requireVersions(run Run, entries []*entry) error {
	for _, version := range run.Versions {
		if !slices.ContainsFunc(entries, func(e *entry) bool { return e.rank([]string{version}) == 0 }) {
			return fmt.Errorf("%s has no timed benchmark with %q as a part of its name", display.Printable(run.Results.Name), version)
		}
	}
	if len(entries) == 0 {
		return fmt.Errorf("%s has no benchmark times; it should hold the output of 'go test -bench'", display.Printable(run.Results.Name))
	}
	return nil
}

// compares reports whether two versions were timed on some input.
func (r *Report) compares() bool {
	return slices.ContainsFunc(r.Ladders, func(l Ladder) bool { return len(l.steps()) > 0 })
}

// lacksSamples reports whether some lead rests on too few samples for a verdict.
func (r *Report) lacksSamples() bool {
	for _, l := range r.Ladders {
		for _, s := range l.Series {
			if slices.ContainsFunc(s.Leads, func(lead Lead) bool { return lead.Standing == Unconfirmed }) {
				return true
			}
		}
	}
	return false
}

// newLadder ranks the entries of one ladder. order holds the versions as the user named them, if any.
func newLadder(name string, entries []*entry, order []string) (Ladder, error) {
	ladder := Ladder{Name: name, extra: entries[0].extra}
	byVersion := groupBy(entries, func(e *entry) string { return e.version })
	if len(byVersion) > mostVersions {
		return ladder, fmt.Errorf("%s would have %d versions, and the limit is %d; name those to compare with --impl",
			name, len(byVersion), mostVersions)
	}
	rank := map[string]int{} // the same for all if no order is given
	for _, ofVersion := range byVersion {
		rank[ofVersion[0].version] = ofVersion[0].rank(order)
	}
	ladder.Versions = versionsInOrder(entries)
	slices.SortStableFunc(ladder.Versions, func(a, b string) int { return rank[a] - rank[b] })
	var inputs []Input
	for _, ofInput := range groupBy(entries, func(e *entry) string { return e.input }) {
		input := Input{Name: ofInput[0].input}
		for _, version := range ladder.Versions {
			if at := slices.IndexFunc(ofInput, func(e *entry) bool { return e.version == version }); at >= 0 {
				input.Timings = append(input.Timings, newTiming(ofInput[at]))
			}
		}
		inputs = append(inputs, input)
	}
	ladder.Series = splitIntoSeries(inputs)
	for i := range ladder.Series {
		ladder.Series[i].rank(ladder.Versions)
	}
	return ladder, nil
}

// versionsInOrder merges the orders in which each input lists its versions, since the first input
// may lack some of them.
func versionsInOrder(entries []*entry) (versions []string) {
	for _, ofInput := range groupBy(entries, func(e *entry) string { return e.input }) {
		for i, e := range ofInput {
			if slices.Contains(versions, e.version) {
				continue
			}
			at := len(versions)
			for _, later := range ofInput[i+1:] {
				if known := slices.Index(versions, later.version); known >= 0 {
					at = min(at, known)
				}
			}
			versions = slices.Insert(versions, at, e.version)
		}
	}
	return versions
}

func newTiming(e *entry) Timing {
	median := func(unit string) *float64 {
		if len(e.Samples[unit]) == 0 {
			return nil
		}
		return new(benchfile.Median(e.Samples[unit]))
	}
	return Timing{
		Version: e.version, Nanoseconds: 1e9 * *median(benchfile.Time), Samples: len(e.Samples[benchfile.Time]),
		Bytes: median(benchfile.Bytes), Allocs: median(benchfile.Allocs), benchmark: e.Benchmark,
	}
}

func (t Timing) seconds() float64 { return t.Nanoseconds / 1e9 }

func (t Timing) times() []float64 { return t.benchmark.Samples[benchfile.Time] }

// timing returns the timing of a version, if it ran on this input.
func (in Input) timing(version string) (Timing, bool) {
	at := slices.IndexFunc(in.Timings, func(t Timing) bool { return t.Version == version })
	if at < 0 {
		return Timing{}, false
	}
	return in.Timings[at], true
}

func (l Ladder) inputs() (inputs []Input) {
	for _, series := range l.Series {
		inputs = append(inputs, series.Inputs...)
	}
	return inputs
}

// step is two neighbours on a ladder, and the inputs that both ran. These are in order of the
// lower version's time, so the last is where the step matters most.
type step struct {
	from, to string
	pairs    []pair
}

// pair is the timings of two versions on one input.
type pair struct {
	input    Input
	from, to Timing
}

// steps pairs each version with the nearest one before it that shares an input with it.
func (l Ladder) steps() (steps []step) {
	inputs := l.inputs()
	for i, to := range l.Versions {
		for _, from := range slices.Backward(l.Versions[:i]) {
			if pairs := pairsOf(inputs, from, to); len(pairs) > 0 {
				slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(a.from.Nanoseconds, b.from.Nanoseconds) })
				steps = append(steps, step{from, to, pairs})
				break
			}
		}
	}
	return steps
}

// pairsOf returns the timings of two versions on each input that both ran.
func pairsOf(inputs []Input, from, to string) (pairs []pair) {
	for _, in := range inputs {
		first, ranFirst := in.timing(from)
		second, ranSecond := in.timing(to)
		if ranFirst && ranSecond {
			pairs = append(pairs, pair{in, first, second})
		}
	}
	return pairs
}
