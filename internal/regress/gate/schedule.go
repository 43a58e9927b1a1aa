package gate

import (
	"cmp"
	"slices"
	"time"

	"example.com/solvebench/internal/base/benchfile"
)

// The pairs of a turn are even in number, so that each side goes first equally often.
const (
	fewestPairs      = 2
	usualPairs       = 4
	mostPairsInRound = 16
)

// turn is one benchmark's part of a round.
type turn struct {
	*evidence
	stage   stage
	layouts layouts
	pairs   int
}

// nextRound chooses the benchmarks that have had least of the time. One whose turn would take it
// far past the others waits for them, so a slow benchmark starves nobody.
func (x *examination) nextRound() []turn {
	var turns []turn
	for _, e := range x.benchmarks {
		if t := x.plan(e); t.pairs > 0 {
			turns = append(turns, t)
		}
	}
	if len(turns) == 0 {
		return nil
	}
	neediest := slices.MinFunc(turns, func(a, b turn) int { return cmp.Compare(a.claim(), b.claim()) })
	level := max(x.budget.share(), 2*neediest.claim())
	turns = slices.DeleteFunc(turns, func(t turn) bool { return t.claim() > level })
	// What could fail the gate is settled first, once everything has been looked at. A rise in
	// memory leads, as two short rounds confirm it.
	return firstOf(turns,
		func(t turn) bool {
			return t.stage == doubled && t.suspectsLoss && t.rounds(doubled) < leastRounds[doubled]
		},
		turn.confirmsLoss)
}

// firstOf returns the turns of the first kind that there is, with those of benchmarks that have no samples yet.
func firstOf(turns []turn, kinds ...func(turn) bool) []turn {
	unseen := func(t turn) bool { return len(t.samples[screening]) == 0 }
	for _, isOfKind := range append(kinds, unseen) {
		if slices.ContainsFunc(turns, isOfKind) {
			return slices.DeleteFunc(turns, func(t turn) bool { return !isOfKind(t) && !unseen(t) })
		}
	}
	return turns
}

// claim is the time that the benchmark will have had after this turn, scaled down where more is
// at stake. That decides only how many samples it gets, never what they must show.
func (t turn) claim() time.Duration {
	const suspectShares, doubtfulShares, decidedParts = 8, 2, 2
	claim := t.spent + t.cost()
	switch {
	case t.confirmsLoss(), t.glaring, t.atStake:
		return claim / suspectShares
	case t.stage != screening && t.suspectsLoss:
		return claim / doubtfulShares
	case t.decided:
		return claim * decidedParts
	}
	return claim
}

// confirmsLoss is false once a stage has had its due rounds and the loss is still in doubt. It then
// lies near the threshold, and could take all the time that the other benchmarks need. One that is at
// stake is due twice as many.
func (t turn) confirmsLoss() bool {
	due := leastRounds[t.stage] + 1
	if t.stage == shuffled {
		due = randomLayouts
	}
	if t.atStake {
		due *= 2
	}
	return t.stage != screening && t.suspectsLoss && t.rounds(t.stage) < due
}

func (t turn) cost() time.Duration {
	return t.overhead + t.duetsCost + time.Duration(t.pairs)*t.pairCost
}

// startCost is what new processes take to get to the benchmark.
func (e *evidence) startCost() time.Duration { return max(e.overhead, 2*e.setup) }

// plan returns a benchmark's next turn, with no pairs if it needs none or none fit in the budget.
func (x *examination) plan(e *evidence) turn {
	t := turn{evidence: e, stage: e.wanted}
	if t.stage == finished {
		return t
	}
	t.layouts, t.pairs = e.layoutsFor(t.stage), e.wantedPairs
	return x.fit(t)
}

// fit cuts a turn down to the time that is left.
func (x *examination) fit(t turn) turn {
	room := x.left()
	if t.glaring { // which may go on after another loss has shortened the budget
		room += max(0, x.budget.most()-x.budget.length)
	}
	if t.stage == screening && len(t.samples[screening]) > 0 {
		room -= x.budget.reserve(t.cost())
	} else if t.atStake {
		room += x.budget.overtime()
	}
	pairCost := max(1, t.pairCost)
	t.pairs = min(t.pairs, int((room-t.startCost())/pairCost))
	if t.pairs < fewestPairs {
		t.pairs = 0
		if x.machine.clock()+fewestPairs*pairCost < x.budget.exactEnd() && t.mayGiveExactEvidence() {
			t.pairs = fewestPairs
		}
	}
	return t
}

func (t turn) mayGiveExactEvidence() bool {
	if t.stage == screening {
		return len(t.samples[screening]) == 0
	}
	return t.rounds(t.stage) < leastRounds[t.stage] && slices.ContainsFunc(t.testedUnits(), func(unit string) bool {
		return t.suspects[unit].confirmIn == t.stage && t.series(unit, screening).Constant()
	})
}

func (e *evidence) pairsPerRound(at stage) int {
	if at == doubled || at == finished || e.goesOnWithDuets(at) { // which will decide
		return fewestPairs
	}
	return e.duetsPerRound(at)
}

// duetsPerRound is also the number of pairs where there are no duets.
func (e *evidence) duetsPerRound(at stage) int {
	if at != screening && at != fastest && e.isPlainChange() {
		return fewestPairs
	}
	const slowPair = 200 * time.Millisecond
	least := usualPairs
	if e.pairCost > slowPair {
		least = fewestPairs
	}
	// Costly setup is worth more pairs each time that it is paid.
	return min(max(least, int(e.overhead/max(1, e.pairCost))/2*2), mostPairsInRound)
}

// isPlainChange tells whether screening found the time so far past the threshold, for its noise,
// that the fewest pairs will show it in each round.
func (e *evidence) isPlainChange() bool {
	times := e.series(benchfile.Time, screening)
	return times.enough() && times.Estimate().Size()-float64(times.threshold) > float64(times.width())
}
