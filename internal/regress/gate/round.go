package gate

import (
	"context"
	"slices"
	"time"

	"example.com/solvebench/internal/regress/gate/paired"
)

// runRound starts one process a side for each package and choice of layouts.
func (x *examination) runRound(ctx context.Context, turns []turn) error {
	turns = slices.Clone(turns)
	for i, t := range turns {
		if t.stage == fastest && !t.ranked {
			if err := x.rankLayouts(ctx, t.evidence); err != nil {
				return err
			}
			turns[i].layouts = t.layoutsFor(fastest)
		}
	}
	for len(turns) > 0 {
		first := turns[0]
		apart := func(t turn) bool { return t.id.Package != first.id.Package || t.layouts != first.layouts }
		x.progress("starting", first.evidence)
		processes, err := x.machine.start(ctx, first.id.Package, first.layouts)
		if err != nil {
			return err
		}
		for _, t := range turns {
			if err == nil && !apart(t) {
				err = x.dropIfBaseFails(t.evidence, x.runTurn(ctx, processes, x.fit(t)))
			}
		}
		if processes.Close(); err != nil {
			return err
		}
		turns = slices.DeleteFunc(turns, func(t turn) bool { return !apart(t) })
	}
	return nil
}

func (x *examination) runTurn(ctx context.Context, processes paired.Processes, t turn) error {
	if t.pairs <= 0 {
		return nil
	}
	start := x.machine.clock()
	defer func() { t.spent += x.machine.clock() - start }()
	if t.calibration.Iterations == 0 {
		if err := x.calibrate(ctx, processes, t.evidence); err != nil || t.calibration.Dependence == paired.IgnoresN {
			return err
		}
		t.pairs = t.pairsPerRound(t.stage)
		t = x.fit(t)
	} else if err := x.warmUp(ctx, processes, t.evidence); err != nil {
		return err
	}
	if t.stage == screening {
		x.progress("timing", t.evidence)
	} else {
		x.progress("confirming", t.evidence)
	}
	iterations, round := t.calibration.Iterations, t.rounds(t.stage)
	if t.stage == doubled {
		iterations *= 2
	} else if t.stage == shuffled {
		t.shuffledIn = append(t.shuffledIn, t.layouts[base])
	}
	// Duets that are in use go through every round of a stage, or they would know too few processes.
	withDuets := t.goesOnWithDuets(t.stage)
	for i := range t.pairs {
		before := x.machine.clock()
		pair, err := processes.Take(ctx, &t.benchmark, iterations, sides[(round+i)%2])
		if err != nil {
			return err
		}
		t.samples[t.stage] = append(t.samples[t.stage], newSample(pair, round))
		if cost := x.machine.clock() - before; t.stage != doubled && (i == 0 || cost < t.pairCost) {
			t.pairCost = cost
		}
		if i > 0 && x.left() < t.pairCost && !t.atStake || t.startsNoisily() {
			break
		}
	}
	defer x.lengthenForRareCost(t.evidence)
	// A benchmark that is far over its share from the start lets the others have their second round first.
	overShare := t.stage == screening && round == 0 && x.machine.clock()-start > 2*x.budget.share()
	if t.duetsCost = 0; withDuets || !overShare && t.wantsDuets(t.stage) {
		return x.takeDuets(ctx, processes, t, round)
	}
	return nil
}

func (x *examination) calibrate(ctx context.Context, processes paired.Processes, e *evidence) (err error) {
	x.progress("calibrating", e)
	deadline := x.machine.clock() + min(x.budget.most()/time.Duration(x.budget.benchmarks), x.left()/2)
	limits := paired.Limits{Expired: func() bool { return x.machine.clock() >= deadline }}
	limits.Shortest, limits.Longest = x.budget.sampleLengths(x.options.Benchtime)
	e.calibration, err = processes.Calibrate(ctx, &e.benchmark, e.first, limits)
	e.pairCost = e.calibration.Elapsed
	return err
}

// warmUp brings new processes to the benchmark, and lets them fill their caches and grow their heaps.
func (x *examination) warmUp(ctx context.Context, processes paired.Processes, e *evidence) error {
	const partOfSample, longSample = 4, 250 * time.Millisecond // which warms itself up
	if e.benchmark.Alone || e.calibration.Elapsed > 2*longSample {
		return nil
	}
	start := x.machine.clock()
	_, err := processes.Take(ctx, &e.benchmark, max(1, e.calibration.Iterations/partOfSample), base)
	e.overhead = x.machine.clock() - start
	return err
}
