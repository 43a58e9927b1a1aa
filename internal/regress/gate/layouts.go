package gate

import (
	"context"
	"maps"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/gate/paired"
)

// rankingDuets for each layout are enough for one of them to be undisturbed.
const rankingDuets = 4

// layoutsFor returns the binaries for the next round of a stage.
func (e *evidence) layoutsFor(at stage) layouts {
	switch at {
	case shuffled:
		seed := e.nextShuffle()
		return layouts{seed, seed}
	case fastest:
		if e.fastestPair != (layouts{}) {
			return e.fastestPair
		}
		return layouts{e.fastestLayout(base), e.fastestLayout(head)}
	}
	return layouts{}
}

// nextShuffle goes through the layouts in turn, but first returns to one that has not shown the change.
func (e *evidence) nextShuffle() int {
	if e.rounds(shuffled) >= randomLayouts {
		for _, unit := range e.testedUnits() {
			if found, at := e.finding(unit); found != unclear || at != shuffled {
				continue
			}
			if dissenters := e.dissenters(e.series(unit, shuffled)); len(dissenters) > 0 {
				return dissenters[0]
			}
		}
	}
	var tries [randomLayouts]int
	for _, layout := range e.shuffledIn {
		tries[layout-1]++
	}
	return 1 + slices.Index(tries[:], slices.Min(tries[:]))
}

// byLayout splits a series of the shuffled stage. A layout that had no duets speaks through its pairs.
func (e *evidence) byLayout(s series) map[int]paired.Series {
	split := func(s series) map[int]paired.Series {
		parts := map[int]paired.Series{}
		for _, round := range s.Rounds() {
			layout := e.shuffledIn[round.Round()]
			parts[layout] = parts[layout].With(round)
		}
		return parts
	}
	parts := split(e.pairSeries(s.unit.Name, shuffled))
	maps.Copy(parts, split(s))
	return parts
}

// dissenters returns the layouts that have not shown the change of s.
func (e *evidence) dissenters(s series) []int {
	parts := e.byLayout(s)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(parts)), func(layout int) bool { return s.agreesWith(parts[layout].Median()) })
}

// isLargeInEveryLayout confirms a loss whose size differs so much between layouts that its interval is
// wide. The head's fastest layout is then slower than the base's too, so there is no need to find them.
func (e *evidence) isLargeInEveryLayout(first, second series, alpha float64) bool {
	parts := slices.Collect(maps.Values(e.byLayout(second)))
	isSmall := func(part paired.Series) bool {
		return !first.agreesWith(part.Median()) || !first.beyond(part.Median()/2)
	}
	return first.pastThreshold() && len(parts) == randomLayouts && !slices.ContainsFunc(parts, isSmall) &&
		min(second.SignTest(), e.pairSeries(second.unit.Name, shuffled).SignTest()) < alpha
}

// dependsOnLayout tells whether some layout differs from the rest by more than noise. In a few
// samples one of six often does by chance, so a dissenter must be far off, or persist.
func (e *evidence) dependsOnLayout(s series) bool {
	for _, part := range e.byLayout(s) {
		persists := len(part.Rounds()) >= leastRounds[shuffled] && !s.agreesWith(part.Median())
		if persists || s.isFarFrom(part) {
			return true
		}
	}
	return false
}

// isFarFrom tells whether a part of s is surely not the same change, and off by the threshold or more.
func (s series) isFarFrom(part paired.Series) bool {
	if part.Len() < fewestPairs {
		return false
	}
	whole, interval := s.Estimate(), part.Interval(screenAlpha)
	return s.beyond(part.Estimate()-whole) && (whole < interval.Low || interval.High < whole)
}

// fastestLayout is the guess without a ranking. It goes by the lower quartile of each round,
// since other programs only ever add time.
func (e *evidence) fastestLayout(s side) int {
	times := e.series(benchfile.Time, shuffled)
	if !slices.Contains(e.units(), benchfile.Time) {
		return 1
	}
	var typical []float64
	for _, round := range times.Rounds() {
		values := slices.Sorted(slices.Values([2][]float64{round.Base, round.Head}[s]))
		typical = append(typical, values[len(values)/4])
	}
	return e.shuffledIn[times.Rounds()[slices.Index(typical, slices.Min(typical))].Round()]
}

// rankLayouts finds each side's fastest layout on a noisy machine, where the times of different rounds
// cannot be compared. Each layout plays duets with one fixed layout of the other side.
func (x *examination) rankLayouts(ctx context.Context, e *evidence) error {
	start := x.machine.clock()
	defer func() { e.spent += x.machine.clock() - start }()
	cost := 2 * randomLayouts * (e.startCost() + rankingDuets*e.pairCost)
	if e.ranked = true; len(e.duets[shuffled]) == 0 || cost > x.left() {
		return nil
	}
	var found layouts
	for _, s := range sides {
		var times []float64
		for layout := 1; layout <= randomLayouts; layout++ {
			tried := layouts{1, 1}
			tried[s] = layout
			duets, err := x.playDuets(ctx, e, tried)
			if err != nil || e.benchmark.NoDuets {
				return err
			}
			times = append(times, relativeTime(duets, s))
		}
		found[s] = 1 + slices.Index(times, slices.Min(times))
	}
	e.fastestPair = found
	return nil
}

// relativeTime is one side's time as a multiple of the other's, in the duet that was least disturbed.
func relativeTime(duets paired.Series, s side) float64 {
	totals := floats.AddTo(make([]float64, duets.Len()), duets.Base, duets.Head)
	best := floats.MinIdx(totals)
	times := [2]float64{duets.Base[best], duets.Head[best]}
	return times[s] / times[s.Other()]
}

func (x *examination) playDuets(ctx context.Context, e *evidence, l layouts) (duets paired.Series, err error) {
	x.progress("confirming", e)
	processes, err := x.machine.start(ctx, e.id.Package, l)
	if err != nil {
		return duets, err
	}
	defer processes.Close()
	for i := 0; i < rankingDuets && err == nil && !e.benchmark.NoDuets; i++ {
		var duet paired.Pair
		duet, err = processes.TakeDuet(ctx, &e.benchmark, e.duetIterations(), sides[i%2])
		duets.Add(0, duet[base].Timed.Seconds(), duet[head].Timed.Seconds())
	}
	return duets, err
}
