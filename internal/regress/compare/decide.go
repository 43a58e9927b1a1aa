package compare

import (
	"fmt"
	"math"
	"slices"

	"golang.org/x/perf/benchmath"
	"gonum.org/v1/gonum/stat/combin"

	"example.com/solvebench/internal/regress/compare/shift"
)

const (
	// rowAlpha is benchstat's level: what it would show as ~ is never a change here.
	rowAlpha = 0.05
	// suiteAlpha is the chance that each of the three tests calls any row changed by mistake.
	suiteAlpha = 0.01

	moreSamples = "each side needs 4 or more, so run the benchmarks with -count 10"
)

// test is one row before its verdict.
type test struct {
	row           Row
	unit          Unit
	before, after *benchmath.Sample
	logarithmic   bool           // whether the shifts are of logarithms, which needs positive values
	robust, plain shift.Estimate // set if there are enough samples
}

func newTest(id ID, unit Unit, before, after []float64) *test {
	t := &test{unit: unit, before: sampleOf(before), after: sampleOf(after)}
	t.row = Row{ID: id, Unit: unit.Name, OldSamples: len(before), NewSamples: len(after)}
	t.row.Old, t.row.New = unit.Centre(before), unit.Centre(after)
	t.row.Delta = Change(t.row.Old, t.row.New)
	t.logarithmic = t.before.Values[0] > 0 && t.after.Values[0] > 0
	if t.logarithmic {
		before, after = logarithms(before), logarithms(after)
	}
	if t.enoughSamples() {
		t.robust, t.plain = shift.Robust.Between(before, after), shift.Plain.Between(before, after)
	}
	return t
}

func sampleOf(values []float64) *benchmath.Sample {
	return benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds)
}

// Centre returns the figure that benchstat shows: the median, or the mode of an exact unit.
func (u Unit) Centre(values []float64) float64 {
	if u.Exact {
		return benchmath.AssumeExact.Summary(sampleOf(values), 1-rowAlpha).Center
	}
	return benchmath.AssumeNothing.Summary(sampleOf(values), 1-rowAlpha).Center
}

func logarithms(values []float64) []float64 {
	logs := make([]float64, len(values))
	for i, value := range values {
		logs[i] = math.Log(value)
	}
	return logs
}

// enoughSamples tells whether samples that do not overlap at all would reach rowAlpha.
func (t *test) enoughSamples() bool {
	n, m := float64(t.row.OldSamples), float64(t.row.NewSamples)
	return min(n, m) >= 2 && 2/combin.GeneralizedBinomial(n+m, n) <= rowAlpha
}

func (t *test) constant() bool {
	a, b := t.before.Values, t.after.Values
	return a[0] == a[len(a)-1] && b[0] == b[len(b)-1]
}

func (t *test) exact() bool { return t.unit.Exact && t.constant() }

func (t *test) canFindChange() bool { return t.exact() || t.enoughSamples() }

// suite is what a row's verdict needs to know of all the others.
type suite struct {
	noisyRows       int
	typicalVariance map[string]float64 // by unit
}

func describeSuite(tests []*test) suite {
	s := suite{typicalVariance: map[string]float64{}}
	variances := map[string][]float64{}
	for _, t := range tests {
		if !t.constant() {
			s.noisyRows++
		}
		if t.enoughSamples() && t.logarithmic {
			variances[t.unit.Name] = append(variances[t.unit.Name], t.robust.Variance)
		}
	}
	for unit, all := range variances {
		slices.Sort(all)
		s.typicalVariance[unit] = all[(len(all)-1)/2]
	}
	return s
}

func (t *test) decide(s suite, threshold Percent) Row {
	row := t.row
	beyond := func(change Percent) bool { return change > threshold || change < -threshold }
	if t.enoughSamples() && !t.constant() {
		low, high := t.robust.Interval(rowAlpha)
		row.Interval = &Interval{t.percent(low), t.percent(high)}
	}
	switch {
	case !t.canFindChange():
		row.Verdict, row.Note = Inconclusive, "too few samples: "+moreSamples
	case beyond(row.Delta) && (t.constant() || t.significant(s)):
		row.Verdict, row.Note = t.unit.Judge(row.Delta)
	case t.constant(), !beyond(row.Delta) && !beyond(row.Interval.Low) && !beyond(row.Interval.High):
		row.Verdict = Unchanged
	default:
		row.Verdict, row.Note = Inconclusive, advice(row, threshold)
	}
	if t.unit.Exact && !t.constant() {
		row.Note = "declared exact but varies, so it is treated as a measurement. " + row.Note
	}
	return row
}

// significant corrects for the number of rows. Ranks alone cannot pass that correction in a large
// suite (6 samples a side give p ≥ 0.002), so a shift far beyond the noise passes too.
func (t *test) significant(s suite) bool {
	byRanks := benchmath.AssumeNothing.Compare(t.before, t.after).P
	least := byRanks
	for _, estimate := range []shift.Estimate{t.robust, t.plain} {
		if t.logarithmic {
			// Among hundreds of rows, some look steady by luck.
			estimate.Variance = max(estimate.Variance, s.typicalVariance[t.unit.Name]/2)
		}
		least = min(least, estimate.P())
	}
	return byRanks <= rowAlpha && least*float64(s.noisyRows) <= suiteAlpha
}

func (t *test) percent(shift float64) Percent {
	if t.logarithmic {
		return Change(1, math.Exp(shift))
	}
	return Change(t.row.Old, t.row.Old+shift)
}

// advice estimates the samples that would settle a row, as an interval narrows with their root.
func advice(row Row, threshold Percent) string {
	const most = 100
	samples := float64(min(row.OldSamples, row.NewSamples))
	margin := float64(row.Interval.High-row.Interval.Low) / 2
	room := math.Abs(math.Abs(float64(row.Delta)) - float64(threshold))
	needed := max(2*samples, samples*margin*margin/(room*room))
	if needed <= most {
		return fmt.Sprintf("about -count %.0f should settle it", math.Ceil(needed/10)*10)
	}
	return "too noisy or too near the threshold: use a quieter machine or a higher --threshold"
}
