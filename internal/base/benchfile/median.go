package benchfile

import (
	"slices"

	"golang.org/x/perf/benchmath"
)

// confidence is that of benchstat's intervals.
const confidence = 0.95

// NewSample returns a benchmath sample of a copy of values, since benchmath sorts them.
func NewSample(values []float64) *benchmath.Sample {
	return benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds)
}

// Median returns the median of one or more values, as benchstat shows it.
func Median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return sorted[(len(sorted)-1)/2]/2 + sorted[len(sorted)/2]/2
}

// Spread returns the 95% interval of the median in the form ±3%, or "" if there are too few
// values for one.
func Spread(values []float64) string {
	summary := benchmath.AssumeNothing.Summary(NewSample(values), confidence)
	if len(summary.Warnings) > 0 {
		return ""
	}
	return "±" + summary.PctRangeString()
}
