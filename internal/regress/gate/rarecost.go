package gate

import (
	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
)

// mayHideRareCost tells whether the sums differ though the typical pair does not, as
// when the head has a slow path that only some runs meet. More pairs show whether that was noise.
func (e *evidence) mayHideRareCost() bool {
	pairs := e.pairSeries(benchfile.Time, screening)
	return e.sumsDiffer(screening) && pairs.enough() && pairs.Median() <= pairs.threshold
}

// sumsDiffer tells whether the head's runs of a stage took clearly longer in all, and are too few
// for that to be left to the estimate.
func (e *evidence) sumsDiffer(at stage) bool {
	const mostPairsWaited = 48
	var sums [2]float64
	for _, of := range sides {
		for _, s := range e.samples[at] {
			sums[of] += s.Pair[of].Timed.Seconds()
		}
		for _, d := range e.duets[at] {
			sums[of] += d.Pair[of].Timed.Seconds()
		}
	}
	return len(e.samples[at]) < mostPairsWaited && compare.Change(sums[base], sums[head]) > 2*e.rules.threshold(e.id, benchfile.Time)
}

// hidesRareCost tells whether the slow samples, which the estimate trims off, are too one-sided to be noise.
func (e *evidence) hidesRareCost() bool {
	const hardlyAny = 0.01
	untrimmed := e.pairSeries(benchfile.Time, screening)
	untrimmed.Trim = hardlyAny
	return e.mayHideRareCost() && untrimmed.Interval(reportAlpha).Low > 0
}

// lengthenForRareCost starts screening again with longer samples, which then all meet the slow path.
func (x *examination) lengthenForRareCost(e *evidence) {
	const factor, mostTimes = 4, 2
	_, longest := x.budget.sampleLengths(x.options.Benchtime)
	affordable := factor*e.calibration.Elapsed <= 2*longest && x.left() > factor*pairsPerBenchmark*e.pairCost
	if affordable && e.lengthened < mostTimes && len(e.suspects) == 0 && e.hidesRareCost() {
		e.calibration.Iterations *= factor
		e.calibration.Elapsed *= factor
		e.pairCost *= factor
		e.samples[screening], e.duets[screening] = nil, nil
		e.lengthened++
	}
}
