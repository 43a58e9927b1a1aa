package ladder

import (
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
	rows := &table{Header: []string{"solver", "time", "spread", "vs previous", "states", "allocated"}}
	var previous []float64
	for _, rung := range rungs {
		if len(rung.Seconds) == 0 {
			rows.add(rung.Version, rung.Untimed)
			continue
		}
		gain, states := "", ""
		if previous != nil && !slices.Contains(rung.Seconds, 0) {
			gain = display.Ratio(compareTimes(previous, rung.Seconds).speedup)
		}
		if rung.States > 0 {
			states = display.Count(rung.States)
		}
		rows.add(rung.Version, display.Seconds(benchfile.Median(rung.Seconds)), benchfile.Spread(rung.Seconds), gain, states,
			display.Bytes(float64(rung.Bytes)))
		previous = rung.Seconds
	}
	return blocksText([]block{{Heading: heading, Table: rows.figuresFrom(1), Sentences: sentences}})
}
