package ladder

import (
	"cmp"
	"slices"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
)

// Rung is one version on one input.
type Rung struct {
	Version string
	Seconds []float64 // of one call, in each sample
	Untimed string    // why there are no samples
	States  int64     // that one call evaluates, or 0
	Bytes   uint64    // that one call allocates
}

// RungsText returns a table of what each version gains over the timed one before it, on one input.
func RungsText(heading string, rungs []Rung, sentences ...string) string {
	rows := display.NewTable("solver", "time", "spread", "vs previous", "states", "allocated")
	var previous []float64
	for _, rung := range rungs {
		if len(rung.Seconds) == 0 {
			rows.Add(rung.Version, rung.Untimed)
			continue
		}
		gain, states := "", ""
		if previous != nil && !slices.Contains(rung.Seconds, 0) {
			gain = display.Ratio(compareTimes(previous, rung.Seconds).speedup)
		}
		if rung.States > 0 {
			states = display.Count(rung.States)
		}
		rows.Add(rung.Version, display.Seconds(benchfile.Median(rung.Seconds)), benchfile.Spread(rung.Seconds), gain, states,
			display.Bytes(float64(rung.Bytes)))
		previous = rung.Seconds
	}
	return blocksText([]block{{Heading: heading, Table: rows.AlignRightFrom(1), Sentences: sentences}})
}

// StandingsText returns a table with a column for each input and a row for each version, from the slowest
// on the last input to the fastest. It needs only the names and the times, and marks the version own.
func StandingsText(inputs []Input, own string) string {
	rows := display.NewTable("time of a call")
	var versions []string
	for _, in := range inputs {
		rows.Header = append(rows.Header, in.Name)
		// Each input moves the versions that ran on it below those that were too slow for it.
		for _, t := range slices.SortedStableFunc(slices.Values(in.Timings), func(a, b Timing) int { return cmp.Compare(b.Nanoseconds, a.Nanoseconds) }) {
			versions = append(slices.DeleteFunc(versions, func(version string) bool { return version == t.Version }), t.Version)
		}
	}
	for _, version := range versions {
		cells := []string{"  " + version}
		if version == own {
			cells[0] = "> " + version
		}
		for _, in := range inputs {
			cells = append(cells, in.cell(version, Timing.time))
		}
		rows.Add(cells...)
	}
	return rows.AlignRightFrom(1).Text("")
}
