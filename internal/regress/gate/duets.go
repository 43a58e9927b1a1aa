package gate

import (
	"context"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate/paired"
)

// A virtual core changes its speed every few milliseconds, by up to a half, as its neighbours on the
// host come and go. A full sample mixes those speeds at random, and hundreds of pairs may not settle
// a few percent. The best run in a burst of very short ones mostly meets one speed, and such short
// pairs settle it in half a second. But they miss the collector and rare slow paths. So a turn takes
// both kinds, and short pairs stand in only where the full ones are too noisy to decide and do not
// contradict them.
const (
	// shortTrim is left out at each end, as many pairs still meet two speeds.
	shortTrim       = 0.3
	leastShortPairs = 6
	mostShortPairs  = 20 // in a turn
	// roughLoss is what the full samples must rule out by themselves, if the budget allows.
	roughLoss = 25 // percent
	// Where an operation's time differs by more than this factor, short runs are not doing the same work.
	sameWork = 4
	// sameGarbage is the difference in allocated bytes up to which the collector costs the same.
	sameGarbage = 5 // percent
)

type shortPair struct {
	paired.ShortPair
	round int
}

// takeShortPairs spends about as long as the usual full pairs of a turn take.
func (x *examination) takeShortPairs(ctx context.Context, processes paired.Processes, t turn, round int) error {
	if t.calibration.Burst.Runs == 0 || t.stage == doubled || t.benchmark.Alone || x.options.Benchtime > 0 ||
		t.decided || t.fullSeries(benchfile.Time, t.stage).isSharp() {
		return nil
	}
	start := x.machine.clock()
	for i := 0; i < mostShortPairs && x.machine.clock() < start+usualPairs*t.pairCost && (x.left() > 0 || t.atStake); i++ {
		pair, err := processes.TakeShort(ctx, &t.benchmark, t.calibration.Burst, sides[i%2])
		if err != nil || t.benchmark.Alone {
			return err
		}
		t.short[t.stage] = append(t.short[t.stage], shortPair{pair, round})
	}
	t.shortCost = x.machine.clock() - start
	return nil
}

// isSharp tells whether the interval is narrow enough to need no help.
func (s series) isSharp() bool {
	if !s.enough() {
		return false
	}
	interval := s.Interval(reportAlpha)
	return (interval.High-interval.Low)/(1+s.Estimate()/100) <= s.threshold
}

// series returns the pairs by which a unit is judged in a stage.
func (e *evidence) series(unit string, at stage) series {
	full := e.fullSeries(unit, at)
	if unit != benchfile.Time || e.suspects[unit].inFullOnly || len(e.short[at]) < leastShortPairs || full.Len() < fewestPairs || full.isSharp() {
		return full
	}
	short, usable := e.shortSeries(full, at)
	estimate, interval := short.Estimate(), full.Interval(screenAlpha)
	if !usable || estimate < interval.Low-full.threshold/2 || estimate > interval.High+full.threshold/2 {
		return full
	}
	return short
}

// shortSeries is scaled to the times of the full samples, which are what a program would see.
func (e *evidence) shortSeries(full series, at stage) (s series, usable bool) {
	var seconds []float64
	for _, pair := range e.short[at] {
		seconds = append(seconds, pair.Best[base])
	}
	scale := benchfile.Median(full.Base) / benchfile.Median(seconds)
	s = full
	s.Series = paired.Series{Trim: shortTrim}
	for _, pair := range e.short[at] {
		s.Add(pair.round, scale*pair.Best[base], scale*pair.Best[head])
	}
	// With more garbage the head costs more than short runs show, and with less it costs less.
	garbage := e.fullSeries(benchfile.Bytes, at).Estimate()
	if garbage.Size() > sameGarbage && (garbage > 0) != s.mayBeLoss() {
		return s, false
	}
	return s, 1.0/sameWork < scale && scale < sameWork
}

// unseenInShort tells whether a change that the full samples suggest is missing from the short
// runs, which then must not be allowed to refute it.
func (e *evidence) unseenInShort(unit string) bool {
	if unit != benchfile.Time || len(e.short[screening]) < leastShortPairs {
		return false
	}
	short, _ := e.shortSeries(e.fullSeries(unit, screening), screening)
	return e.series(unit, screening).Trim != shortTrim && !short.beyond(short.Estimate())
}

// wantsFullPairs tells whether the full samples could still hide a large cost that short runs miss.
func (e *evidence) wantsFullPairs() bool {
	full := e.fullSeries(benchfile.Time, screening)
	if !full.enough() {
		return false
	}
	const leaningAlpha = 0.2
	leansToLoss := full.mayBeLoss() && full.Interval(leaningAlpha).Low > 0
	return leansToLoss || full.Interval(reportAlpha).High > max(roughLoss, full.threshold) || e.mayHideRareCost()
}

// mayHideRareCost tells whether the sums differ though the typical pair does not, as
// when the head has a slow path that only some runs meet. More pairs show whether that was noise.
func (e *evidence) mayHideRareCost() bool {
	const mostPairsWaited = 48
	var sums [2]float64
	for _, of := range sides {
		for _, s := range e.samples[screening] {
			sums[of] += s.Pair[of].Timed.Seconds()
		}
		for _, s := range e.short[screening] {
			sums[of] += s.Total[of].Seconds()
		}
	}
	full := e.fullSeries(benchfile.Time, screening)
	return full.Len() < mostPairsWaited && compare.Change(sums[base], sums[head]) > 2*full.threshold && !full.mayBeLoss()
}

// hidesRareCost tells whether the slow samples, which the estimate trims off, are too one-sided to be noise.
func (e *evidence) hidesRareCost() bool {
	const hardlyAny = 0.01
	untrimmed := e.fullSeries(benchfile.Time, screening)
	untrimmed.Trim = hardlyAny
	return e.mayHideRareCost() && untrimmed.Interval(reportAlpha).Low > 0
}
