package gate

import (
	"context"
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
		seed := 1 + e.rounds(shuffled)%randomLayouts
		return layouts{seed, seed}
	case fastest:
		if e.fastestPair != (layouts{}) {
			return e.fastestPair
		}
		return layouts{e.fastestLayout(base), e.fastestLayout(head)}
	}
	return layouts{}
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
	return 1 + times.Rounds()[slices.Index(typical, slices.Min(typical))].Round()%randomLayouts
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
