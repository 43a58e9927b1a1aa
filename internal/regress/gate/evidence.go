package gate

import (
	"maps"
	"slices"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/gate/paired"
)

// stage is a kind of samples. Each test reads the samples of one stage only, so that a lucky streak
// that raised a suspicion cannot also confirm it.
type stage int

const (
	screening stage = iota // is there a change?
	doubled                // is a change in memory still there with twice the iterations?
	repeated               // is a change there again, in new processes?
	shuffled               // is it there in each of several random layouts?
	fastest                // if not, is it there with each side in its fastest layout?
	finished
)

const (
	// A tight loop can take twice as long across a cache line as within one. Each random layout
	// has an even chance of mending that, so six leave it unmended once in 64 times.
	randomLayouts = 6
	// mostPairs ends a stage, since a change right at the threshold would never be settled.
	mostPairs = 200
)

// leastRounds must be done before a stage can end, as a process has its own luck.
var leastRounds = [finished]int{screening: 2, doubled: 2, repeated: 3, shuffled: 3, fastest: 3}

// evidence is all that is known of one benchmark.
type evidence struct {
	found
	rules rules

	benchmark   paired.Benchmark
	calibration paired.Calibration // no iterations until it is calibrated
	lengthened  int                // how often its samples were made longer

	counted         bool
	countsAwaitLoss bool // only edited functions differ, which timing must judge
	extraWork       *extraWork

	samples  [finished][]sample
	duets    [finished][]duet
	suspects map[string]suspicion // by unit

	shuffledIn  []int   // the layout of each round of that stage
	ranked      bool    // its layouts, or that was given up
	fastestPair layouts // zero unless ranking found them

	wanted        stage // for its next round
	wantedPairs   int   // in that round
	decided       bool  // its next round only adds to verdicts that are clear
	atStake       bool  // an interval lies past the threshold, and is neither confirmed nor refuted
	confirmedLoss bool
	glaring       bool // it looks far slower, and that is not yet settled
	suspectsLoss  bool // what is being confirmed could fail the gate

	spent     time.Duration
	pairCost  time.Duration // by the clock, so with the collection before each sample
	duetsCost time.Duration // of its last turn
	overhead  time.Duration // what a round costs besides its pairs
}

// suspicion is a change that screening suggests.
type suspicion struct {
	confirmIn   stage
	alpha       float64
	inPairsOnly bool // duets do not show it
}

func (e *evidence) rounds(at stage) int {
	if samples := e.samples[at]; len(samples) > 0 {
		return samples[len(samples)-1].round + 1
	}
	return 0
}

// units returns those that every sample has on both sides.
func (e *evidence) units() []string {
	samples := slices.Concat(e.samples[:]...)
	if len(samples) == 0 {
		samples = []sample{newSample(e.first, 0)}
	}
	return slices.DeleteFunc(benchfile.SortUnits(slices.Collect(maps.Keys(samples[0].values[head]))), func(unit string) bool {
		return slices.ContainsFunc(samples, func(s sample) bool {
			_, inBase := s.values[base][unit]
			_, inHead := s.values[head][unit]
			return !inBase || !inHead
		})
	})
}

// followsTime tells whether unit is only the time turned over, and so needs no test of its own.
func (e *evidence) followsTime(unit string) bool {
	_, reported := e.first[head].Metrics[unit]
	return unit == benchfile.Throughput && !reported && e.first[base].Processed == e.first[head].Processed &&
		slices.Contains(e.units(), benchfile.Time)
}

func (e *evidence) testedUnits() []string { return slices.DeleteFunc(e.units(), e.followsTime) }

func (e *evidence) pairSeries(unit string, at stage) series {
	s := series{unit: e.rules.unit(unit), threshold: e.rules.threshold(e.id, unit), pairs: len(e.samples[at])}
	for _, sample := range e.samples[at] {
		before, after := sample.values[base][unit], sample.values[head][unit]
		if isMemory(unit) && sample.isAlikeIn(unit) {
			after = before
		}
		s.Add(sample.round, before, after)
	}
	return s
}

// next returns the stage that needs another round. Confirmation comes before more screening.
// It also tells whether that round would only check verdicts that are already clear.
func (e *evidence) next() (_ stage, decided bool) {
	if e.calibration.Dependence == paired.IgnoresN {
		return finished, true
	}
	var wanted []stage
	decided = true
	for _, unit := range e.testedUnits() {
		found, at := e.finding(unit)
		s := e.series(unit, at)
		unsure := e.isUnsure(found, s, at)
		if s.pairs < mostPairs && (unsure || at == screening && unit == benchfile.Time && e.wantsMorePairs()) {
			onlyGain := at != screening && !e.suspectsLoss && s.rulesOutLoss()
			wanted, decided = append(wanted, at), decided && (!unsure || onlyGain)
		}
	}
	if len(wanted) == 0 {
		return finished, true
	}
	if slices.Contains(wanted, doubled) { // which is quick, and may settle the whole run
		return doubled, decided
	}
	return slices.Max(wanted), decided
}

func (e *evidence) isUnsure(found finding, s series, at stage) bool {
	return found == unclear || e.rounds(at) < leastRounds[at] || e.rules.wantsPrecision(s)
}

// finding returns what the samples show of a unit, and the last stage that has a say in it.
func (e *evidence) finding(unit string) (finding, stage) {
	first := e.series(unit, screening)
	suspected, isSuspect := e.suspects[unit]
	if !isSuspect {
		return first.screen(), screening
	}
	at := suspected.confirmIn
	second := e.series(unit, at)
	found := second.confirm(first, suspected.alpha)
	switch {
	case at == doubled && found == changed && e.isPaidOnce(unit):
		return same, at
	case at != shuffled || found == same:
		return e.onceRepeated(found, second, at), at
	case e.rounds(shuffled) < randomLayouts:
		return unclear, at
	case found == changed && len(e.dissenters(second)) == 0, e.isLargeInEveryLayout(first, second, suspected.alpha):
		return changed, at
	case !e.dependsOnLayout(second):
		return unclear, at
	}
	third := e.series(unit, fastest)
	found = e.onceRepeated(third.confirm(first, suspected.alpha), third, fastest)
	if found == same && unit == benchfile.Time && e.sumsDiffer(fastest) {
		return unclear, fastest // the rounds may have disagreed over a rare slow path, not over layouts
	}
	if found == changed && !second.leansAs(first) {
		return same, shuffled // one side has a lucky layout, and no more
	}
	return found, fastest
}

// onceRepeated holds back a change in a noisy figure until enough processes have shown it.
func (e *evidence) onceRepeated(found finding, s series, at stage) finding {
	if found == changed && !s.Constant() && e.rounds(at) < leastRounds[at] {
		return unclear
	}
	return found
}

// isPaidOnce tells whether a difference in memory shrank when the iterations doubled, as a cost of
// setup or of a buffer that is kept does.
func (e *evidence) isPaidOnce(unit string) bool {
	difference := func(at stage) float64 {
		var differences []float64
		for _, s := range e.samples[at] {
			differences = append(differences, s.unrounded(head, unit)-s.unrounded(base, unit))
		}
		return benchfile.Median(differences)
	}
	const betweenHalfAndAll = 0.75
	return difference(doubled)/difference(screening) < betweenHalfAndAll
}
