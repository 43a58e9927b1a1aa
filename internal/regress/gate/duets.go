package gate

import (
	"context"
	"math"
	"slices"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate/paired"
)

// A virtual core changes its speed every few milliseconds, by up to a half, as its neighbours on the
// host come and go. The two samples of a pair then differ by 15% or more at random, and hundreds of
// pairs may not settle a few percent. The two samples of a duet meet the same speeds, and a dozen
// duets settle it. But a duet measures processor time on one core, so it sees no waiting, no
// parallelism and no contention. The pairs show the first two in the number of cores that they keep
// busy, which the speed of those cores does not change. So duets stand in only where both sides keep
// as many cores busy, and where the pairs are too noisy to decide and do not contradict them.
const (
	// roughLoss is what the ordinary pairs must rule out by themselves, if the budget allows.
	roughLoss = 25 // percent
	// clearingPairs may overrule duets that show a loss. Fewer noisy ones can agree closely by chance.
	clearingPairs = 8
	// Where an operation's time differs by more than this factor, a duet is not doing the same work.
	sameWork = 3

	// A benchmark that never waits keeps at least so many cores busy, though the host takes some time.
	leastBusy = 0.85
	// leaningAlpha is for hints, which decide only what kind of samples to take.
	leaningAlpha = 0.2
	// clockCost is about what a duet adds to the time for each stop of the timer.
	clockCost = time.Microsecond
)

// duet is the processor time of one run on each side.
type duet struct {
	paired.Pair
	round int
}

// suitsDuets tells whether a change in the benchmark's processor time is the change in its time.
func (e *evidence) suitsDuets() bool {
	pairs := e.samples[screening]
	if _, ownClock := e.first[head].Metrics[benchfile.Time]; ownClock || e.benchmark.Alone || e.benchmark.NoDuets || len(pairs) < fewestPairs {
		return false
	}
	if e.calibration.Elapsed < usualShortestSample { // its two parts would hardly overlap
		return false
	}
	for _, s := range sides {
		const negligible = 50 // times less
		if m := pairs[0].Pair[s]; time.Duration(m.Stops)*clockCost > m.Timed/negligible || e.busyCores(s) < leastBusy {
			return false
		}
	}
	// The collector's background work alone moves one of these figures; a wait or a worker moves both.
	return e.keepsItsCores(gotest.Measurement.BusyCores) || e.keepsItsCores(gotest.Measurement.BusyCoresLessCollector)
}

// keepsItsCores tells whether the pairs give no hint that the sides keep different numbers of cores busy.
func (e *evidence) keepsItsCores(busy func(gotest.Measurement) float64) bool {
	var cores paired.Series
	for _, s := range e.samples[screening] {
		cores.Add(s.round, busy(s.Pair[base]), busy(s.Pair[head]))
	}
	if cores.Estimate().Size() < float64(e.rules.threshold(e.id, benchfile.Time)) {
		return true
	}
	leaning := cores.Interval(leaningAlpha)
	return leaning.Low < 0 && 0 < leaning.High
}

func (e *evidence) busyCores(of side) float64 {
	var cores []float64
	for _, s := range e.samples[screening] {
		cores = append(cores, s.Pair[of].BusyCores())
	}
	return benchfile.Median(cores)
}

// wantsDuets tells whether they could help to decide the time in a stage.
func (e *evidence) wantsDuets(at stage) bool {
	if !slices.Contains(e.units(), benchfile.Time) || e.suspects[benchfile.Time].inPairsOnly || !e.suitsDuets() {
		return false
	}
	found, deciding := e.finding(benchfile.Time)
	full := e.pairSeries(benchfile.Time, at)
	return deciding == at && e.isUnsure(found, e.series(benchfile.Time, at), at) && (!full.isSharp() || e.rules.wantsPrecision(full))
}

// goesOnWithDuets tells whether screening has taken duets, and a stage still wants them.
func (e *evidence) goesOnWithDuets(at stage) bool {
	return len(e.duets[screening]) > 0 && e.wantsDuets(at)
}

// startsNoisily tells whether the very first pairs disagree so much that duets should follow at once.
func (t turn) startsNoisily() bool {
	if t.stage != screening || len(t.samples[screening]) != fewestPairs || !t.wantsDuets(screening) {
		return false
	}
	s := t.pairSeries(benchfile.Time, screening)
	return (compare.Change(s.Base[0], s.Head[0]) - compare.Change(s.Base[1], s.Head[1])).Size() > float64(s.threshold/2)
}

// takeDuets ends a turn.
func (x *examination) takeDuets(ctx context.Context, processes paired.Processes, t turn, round int) error {
	start := x.machine.clock()
	defer func() { t.duetsCost = x.machine.clock() - start }()
	wanted := t.duetsPerRound(t.stage)
	if found, _ := t.finding(benchfile.Time); t.stage == screening && round > 0 && found != unclear && x.options.Precision == 0 {
		wanted = fewestPairs // to see that new processes agree
	}
	for i := 0; i < wanted && (x.left() > t.pairCost || t.atStake); i++ {
		pair, err := processes.TakeDuet(ctx, &t.benchmark, t.duetIterations(), sides[(round+i)%2])
		if err != nil || t.benchmark.NoDuets {
			return err
		}
		t.duets[t.stage] = append(t.duets[t.stage], duet{pair, round})
	}
	return nil
}

// duetIterations keeps a duet about as long as a pair, though it has only one core. A very short one
// is lengthened, as the kernel must switch between the sides several times.
func (e *evidence) duetIterations() int {
	const shortestPart, mostGrowth = 20 * time.Millisecond, 2
	n := float64(e.calibration.Iterations)
	cores := max(1, math.Round(e.busyCores(base)))
	enough := float64(shortestPart) / float64(max(1, e.calibration.Elapsed/2)) * n
	return int(min(max(1, n/cores, min(enough/cores, mostGrowth*n)), math.MaxInt32))
}

// series returns the pairs or the duets by which a unit is judged in a stage.
func (e *evidence) series(unit string, at stage) series {
	pairs := e.pairSeries(unit, at)
	if unit != benchfile.Time || e.suspects[unit].inPairsOnly || len(e.duets[at]) < leastPairs || pairs.Len() < fewestPairs {
		return pairs
	}
	duets, usable := e.duetSeries(pairs, at)
	estimate, interval := duets.Estimate(), pairs.Interval(screenAlpha)
	contradicted := estimate < interval.Low-pairs.threshold/2 || estimate > interval.High+pairs.threshold/2
	overruled := contradicted || pairs.isSharp() && pairs.width() <= duets.width()
	clearedTooSoon := duets.mayBeLoss() && !pairs.mayBeLoss() && pairs.Len() < clearingPairs
	if !usable || overruled && !clearedTooSoon {
		return pairs
	}
	if !e.duetsAreSteadier() {
		duets.Series = duets.With(pairs.Series)
	}
	return duets
}

// duetsAreSteadier is false where the noise is the benchmark's own, as from random inputs. The pairs
// then tell as much as the duets.
func (e *evidence) duetsAreSteadier() bool {
	const clearly = 1.7 // times; from here on, as many pairs would add more noise than knowledge
	if len(e.duets[screening]) < leastPairs {
		return true
	}
	pairs := e.pairSeries(benchfile.Time, screening)
	duets, _ := e.duetSeries(pairs, screening)
	return pairs.Spread() > clearly*duets.Spread()
}

// duetSeries is scaled to the times of the ordinary pairs, which are what a program would see.
func (e *evidence) duetSeries(pairs series, at stage) (s series, usable bool) {
	var seconds []float64
	for _, d := range e.duets[at] {
		seconds = append(seconds, d.Pair[base].Operation())
	}
	scale := benchfile.Median(pairs.Base) / benchfile.Median(seconds)
	s = pairs
	s.Series, s.ofDuets = paired.Series{}, true
	for _, d := range e.duets[at] {
		s.Add(d.round, scale*d.Pair[base].Operation(), scale*d.Pair[head].Operation())
	}
	work := scale * e.busyCores(base)
	return s, 1.0/sameWork < work && work < sameWork && e.suitsDuets()
}

// unseenInDuets tells whether a change that the pairs suggest is missing from the duets, which
// then must not be allowed to refute it.
func (e *evidence) unseenInDuets(unit string) bool {
	if unit != benchfile.Time || len(e.duets[screening]) < leastPairs {
		return false
	}
	duets, _ := e.duetSeries(e.pairSeries(unit, screening), screening)
	return !e.series(unit, screening).ofDuets && !duets.beyond(duets.Estimate())
}

// wantsMorePairs tells whether the ordinary pairs could still hide a large cost that duets miss.
func (e *evidence) wantsMorePairs() bool {
	pairs := e.pairSeries(benchfile.Time, screening)
	if !pairs.enough() {
		return false
	}
	leansToLoss := pairs.mayBeLoss() && pairs.Interval(leaningAlpha).Low > 0
	return leansToLoss || pairs.Interval(reportAlpha).High > max(roughLoss, pairs.threshold) || e.mayHideRareCost()
}
