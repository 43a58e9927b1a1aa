package compare

import (
	"fmt"
	"math"
	"slices"

	"golang.org/x/perf/benchmath"
	"gonum.org/v1/gonum/stat/combin"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/config"
)

const (
	// rowAlpha is benchstat's level: what it would show as ~ is never a change here.
	rowAlpha = 0.05
	// suiteAlpha is the chance that each of the three tests calls any row changed by mistake.
	suiteAlpha = 0.01
	// varianceFloor is the least share of the suite's typical variance that a row is taken to have.
	// Among hundreds of rows, some look steady by luck.
	varianceFloor = 0.5
	// mostAdvisedSamples is the largest -count that is worth a user's wait.
	mostAdvisedSamples = 100

	moreSamples = "each side needs 4 or more, so run the benchmarks with -count 10"
)

// rowTest holds the samples of one row, before its verdict.
type rowTest struct {
	row                 Row
	unit                Unit
	baseline, candidate *benchmath.Sample
	logarithmic         bool     // whether the shifts are of logarithms, which needs positive values
	trimmed, untrimmed  Estimate // set if there are enough samples
}

func newRowTest(id ID, unit Unit, baseline, candidate []float64) *rowTest {
	c := &rowTest{unit: unit, baseline: benchfile.NewSample(baseline), candidate: benchfile.NewSample(candidate)}
	c.row = Row{ID: id, Unit: unit.Name, OldSamples: len(baseline), NewSamples: len(candidate)}
	c.row.Old, c.row.New = unit.Centre(baseline), unit.Centre(candidate)
	c.row.Delta = Change(c.row.Old, c.row.New)
	c.logarithmic = c.baseline.Values[0] > 0 && c.candidate.Values[0] > 0
	if c.logarithmic {
		baseline, candidate = logarithms(baseline), logarithms(candidate)
	}
	if c.enoughSamples() {
		c.trimmed, c.untrimmed = Trimmed.difference(baseline, candidate), Untrimmed.difference(baseline, candidate)
	}
	return c
}

// Times judges two lists of times in any order, as the one row of two files.
func Times(baseline, candidate []float64, threshold Percent) Row {
	c := newRowTest(ID{}, Unit{Name: benchfile.Time, Better: config.Lower}, baseline, candidate)
	return c.decide(describeFamily([]*rowTest{c}), threshold)
}

// Centre returns the figure that benchstat shows: the median, or the mode of an exact unit.
func (u Unit) Centre(values []float64) float64 {
	if u.Exact {
		return benchmath.AssumeExact.Summary(benchfile.NewSample(values), 1-rowAlpha).Center
	}
	return benchfile.Median(values)
}

func logarithms(values []float64) []float64 {
	logs := make([]float64, len(values))
	for i, value := range values {
		logs[i] = math.Log(value)
	}
	return logs
}

// enoughSamples reports whether samples that do not overlap at all would reach rowAlpha.
func (c *rowTest) enoughSamples() bool {
	n, m := float64(c.row.OldSamples), float64(c.row.NewSamples)
	return min(n, m) >= 2 && 2/combin.GeneralizedBinomial(n+m, n) <= rowAlpha
}

func (c *rowTest) constant() bool {
	a, b := c.baseline.Values, c.candidate.Values
	return a[0] == a[len(a)-1] && b[0] == b[len(b)-1]
}

func (c *rowTest) exact() bool { return c.unit.Exact && c.constant() }

func (c *rowTest) canFindChange() bool { return c.exact() || c.enoughSamples() }

// family describes all the rows that are tested together, for the correction for many tests.
type family struct {
	varyingRows     int
	typicalVariance map[string]float64 // by unit
}

func describeFamily(tests []*rowTest) family {
	s := family{typicalVariance: map[string]float64{}}
	variances := map[string][]float64{}
	for _, c := range tests {
		if !c.constant() {
			s.varyingRows++
		}
		if c.enoughSamples() && c.logarithmic {
			variances[c.unit.Name] = append(variances[c.unit.Name], c.trimmed.Variance)
		}
	}
	for unit, all := range variances {
		slices.Sort(all)
		s.typicalVariance[unit] = all[(len(all)-1)/2]
	}
	return s
}

// decide returns the row with its verdict and its bound.
func (c *rowTest) decide(s family, threshold Percent) Row {
	row := c.row
	beyond := func(change Percent) bool { return change > threshold || change < -threshold }
	row.Interval = c.interval()
	within := !beyond(row.Delta) && (row.Interval == nil || !beyond(row.Interval.Low) && !beyond(row.Interval.High))
	changed := c.canFindChange() && beyond(row.Delta) && (c.constant() || c.significant(s))
	switch {
	case !c.canFindChange():
		row.Verdict, row.Note = Inconclusive, "too few samples: "+moreSamples
	case beyond(row.Delta) && c.flickers():
		row.Verdict, row.Note = Inconclusive, "go test rounds this count down, and it flickers between two values: "+
			"run with a fixed -benchtime such as 1000x, or use the gate"
	case changed:
		row.Verdict, row.Note = c.unit.Judge(row.Delta)
	case c.constant(), within:
		row.Verdict = Unchanged
	default:
		row.Verdict, row.Note = Inconclusive, advice(row, threshold)
	}
	if c.unit.Exact && !c.constant() {
		row.Note = "declared exact but varies, so it is treated as a measurement. " + row.Note
	}
	// Too few samples have no bound, and a sure change in a unit of unknown direction may be a loss.
	row.NoVerdict = !c.canFindChange() || row.Verdict == Inconclusive && (c.unit.Better == 0 && changed || c.isClearLoss(s, threshold))
	row.Bound(c.unit, threshold)
	return row
}

// interval returns nil if the samples give none. Trimming can leave two sets of equal values, whose
// difference only seems certain; then every sample counts, unless that difference is nothing.
func (c *rowTest) interval() *Interval {
	estimate := c.trimmed
	if estimate.Variance == 0 && c.row.Delta != 0 {
		estimate = c.untrimmed
	}
	if estimate.Variance == 0 {
		return nil
	}
	low, high := estimate.Interval(rowAlpha)
	return &Interval{c.percent(low), c.percent(high)}
}

// flickers reports whether a change may be all rounding: 9.99 allocations print as 9, and 10 as 10.
func (c *rowTest) flickers() bool {
	a, b := c.baseline.Values, c.candidate.Values
	overlap := a[0] <= b[len(b)-1] && b[0] <= a[len(a)-1]
	roundedDown := c.unit.Name == benchfile.Allocs || c.unit.Name == benchfile.Bytes
	return roundedDown && overlap && math.Abs(c.row.New-c.row.Old) <= 1
}

// significant reports whether chance is ruled out, with a correction for the number of rows.
// Ranks alone cannot pass that correction in a large suite (6 samples a side give p ≥ 0.002), so a
// shift far beyond the noise passes too.
func (c *rowTest) significant(s family) bool {
	byRanks := benchmath.AssumeNothing.Compare(c.baseline, c.candidate).P
	least := byRanks
	for _, estimate := range []Estimate{c.trimmed, c.untrimmed} {
		if estimate.Variance == 0 {
			continue // trimming took away all that varies
		}
		least = min(least, c.floored(estimate, s).pValue())
	}
	return byRanks <= rowAlpha && least*float64(s.varyingRows) <= suiteAlpha
}

// floored applies varianceFloor to an estimate.
func (c *rowTest) floored(estimate Estimate, s family) Estimate {
	if c.logarithmic {
		estimate.Variance = max(estimate.Variance, s.typicalVariance[c.unit.Name]*varianceFloor)
	}
	return estimate
}

// isClearLoss reports whether a row, taken alone, is surely worse by more than the threshold. Among
// many rows that is too little for an alarm, but too much for a pass.
func (c *rowTest) isClearLoss(s family, threshold Percent) bool {
	if c.trimmed.Variance == 0 || c.flickers() {
		return false
	}
	low, high := c.floored(c.trimmed, s).Interval(suiteAlpha)
	one, other := c.percent(low), c.percent(high)
	return c.unit.Better == config.Lower && min(one, other) > threshold || c.unit.Better == config.Higher && max(one, other) < -threshold
}

func (c *rowTest) percent(shift float64) Percent {
	if c.logarithmic {
		return FromLog(shift)
	}
	return Change(c.row.Old, c.row.Old+shift)
}

// advice returns the -count that would settle a row. An interval narrows with the square root of the samples.
func advice(row Row, threshold Percent) string {
	const tooNoisy = "too noisy or too near the threshold: use a quieter machine or a higher --threshold"
	if row.Interval == nil {
		return tooNoisy
	}
	samples := float64(min(row.OldSamples, row.NewSamples))
	margin := float64(row.Interval.High-row.Interval.Low) / 2
	room := math.Abs(math.Abs(float64(row.Delta)) - float64(threshold))
	needed := max(2*samples, samples*margin*margin/(room*room))
	if needed <= mostAdvisedSamples {
		return fmt.Sprintf("about -count %.0f should settle it", math.Ceil(needed/10)*10)
	}
	return tooNoisy
}
