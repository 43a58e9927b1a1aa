package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate/paired"
)

// The pairs of a turn are even in number, so that each side goes first equally often.
const (
	fewestPairs      = 2
	usualPairs       = 4
	mostPairsInRound = 16
)

// examination spends the budget on the benchmarks that need timing.
type examination struct {
	machine    machine
	options    Options
	report     *compare.Report
	benchmarks []*evidence // in the order of their binaries
	budget     budget
	counting   counting
}

// turn is one benchmark's part of a round.
type turn struct {
	*evidence
	stage   stage
	layouts layouts
	pairs   int
}

// examine gathers evidence until every verdict is clear or the budget ends, and adds the rows to
// the report. It returns the benchmarks less those that fail in the base.
func examine(ctx context.Context, m machine, all []*evidence, options Options, report *compare.Report) ([]*evidence, error) {
	x := &examination{machine: m, options: options, report: report, counting: counting{omitted: map[leftOut][]string{}}}
	for _, e := range all {
		if !e.sameCode {
			e.benchmark.Name, e.pairCost, e.suspects = e.id.Benchmark, e.first.Elapsed(), map[string]suspicion{}
			x.benchmarks = append(x.benchmarks, e)
		}
	}
	if err := x.run(ctx); err != nil {
		return nil, err
	}
	kept := slices.DeleteFunc(slices.Clone(all), func(e *evidence) bool { return !e.sameCode && !slices.Contains(x.benchmarks, e) })
	if len(kept) == 0 && len(all) > 0 {
		return nil, fmt.Errorf("%w: %s", ErrNothingToCompare, report.Warnings[len(report.Warnings)-1])
	}
	for _, e := range kept {
		e.addTo(report)
	}
	return kept, nil
}

func (x *examination) run(ctx context.Context) error {
	x.budget = newBudget(x.options.Budget, x.machine.clock(), x.benchmarks)
	for turns := x.nextRound(); len(turns) > 0; turns = x.nextRound() {
		if err := x.runRound(ctx, turns); err != nil {
			return err
		}
		x.budget.suit(x.benchmarks)
		if err := x.countWork(ctx); err != nil {
			return err
		}
		x.review(turns)
		x.budget.suit(x.benchmarks)
	}
	x.counting.warn(x.report)
	return nil
}

func (x *examination) left() time.Duration { return x.budget.end() - x.machine.clock() }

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
	// What could fail the gate is settled first, once everything has been looked at.
	urgent := func(t turn) bool { return t.stage != screening && t.suspectsLoss || len(t.samples[screening]) == 0 }
	if slices.ContainsFunc(turns, urgent) {
		turns = slices.DeleteFunc(turns, func(t turn) bool { return !urgent(t) })
	}
	return turns
}

// claim is the time that the benchmark will have had after this turn, scaled down where more is
// at stake. That decides only how many samples it gets, never what they must show.
func (t turn) claim() time.Duration {
	const suspectShares, decidedParts = 8, 2
	claim := t.spent + t.cost()
	switch {
	case t.stage != screening && t.suspectsLoss:
		return claim / suspectShares
	case t.decided:
		return claim * decidedParts
	}
	return claim
}

func (t turn) cost() time.Duration {
	return t.overhead + t.shortCost + time.Duration(t.pairs)*t.pairCost
}

// plan returns a benchmark's next turn, with no pairs if it needs none or none fit in the budget.
func (x *examination) plan(e *evidence) turn {
	t := turn{evidence: e, stage: e.wanted}
	if t.stage == finished {
		return t
	}
	t.layouts, t.pairs = e.layoutsFor(t.stage), e.pairsPerRound(t.stage)
	return x.fit(t)
}

// fit cuts a turn down to the time that is left.
func (x *examination) fit(t turn) turn {
	room := x.left()
	if t.stage == screening && len(t.samples[screening]) > 0 {
		room -= x.budget.reserve(t.cost())
	} else if t.atStake {
		room += x.budget.overtime()
	}
	pairCost := max(1, t.pairCost)
	t.pairs = min(t.pairs, int((room-t.overhead)/pairCost))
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
	const slowPair, plainChange = 500 * time.Millisecond, 50 // percent
	if e.pairCost > slowPair || at == doubled {
		return fewestPairs
	}
	if times := e.series(benchfile.Time, screening); at != screening && times.enough() && !e.suspects[benchfile.Time].inFullOnly &&
		(times.Trim == shortTrim || at != fastest && times.Interval(reportAlpha).Low > plainChange) {
		return fewestPairs
	}
	if at == screening && len(e.short[at]) > 0 && len(e.samples[at]) >= 2*usualPairs && !e.wantsFullPairs() {
		return fewestPairs // the short pairs will decide
	}
	// Costly setup is worth more pairs each time that it is paid.
	return min(max(usualPairs, int(e.overhead/max(1, e.pairCost))/2*2), mostPairsInRound)
}

// runRound starts one process a side for each package and choice of layouts.
func (x *examination) runRound(ctx context.Context, turns []turn) error {
	for turns = slices.Clone(turns); len(turns) > 0; {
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
	x.progress(map[bool]string{true: "timing", false: "confirming"}[t.stage == screening], t.evidence)
	iterations, round := t.calibration.Iterations, t.rounds(t.stage)
	if t.stage == doubled {
		iterations *= 2
	}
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
		if i > 0 && x.left() < t.pairCost && !t.atStake {
			break
		}
	}
	err := x.takeShortPairs(ctx, processes, t, round)
	x.lengthenForRareCost(t.evidence)
	return err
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

// lengthenForRareCost starts screening again with longer samples, which then all meet the slow path.
func (x *examination) lengthenForRareCost(e *evidence) {
	const factor, mostTimes = 4, 2
	_, longest := x.budget.sampleLengths(x.options.Benchtime)
	affordable := factor*e.calibration.Elapsed <= 2*longest && x.left() > factor*pairsPerBenchmark*e.pairCost
	if affordable && e.lengthened < mostTimes && len(e.suspects) == 0 && e.hidesRareCost() {
		e.calibration.Iterations *= factor
		e.calibration.Elapsed *= factor
		e.pairCost *= factor
		e.samples[screening], e.short[screening] = nil, nil
		e.lengthened++
	}
}

// review sends the changes that screening suggests on to confirmation, and decides what each
// benchmark needs next. Only those that had a turn, or can have no more, have anything new.
func (x *examination) review(turns []turn) {
	type suspect struct {
		*evidence
		series
	}
	var raised []suspect
	var reviewed []*evidence
	suspects := 0
	for _, e := range x.benchmarks {
		suspects += len(e.suspects)
		lastChance := len(e.samples[screening]) >= mostPairs ||
			e.wanted == screening && x.fit(turn{evidence: e, stage: screening, pairs: usualPairs}).pairs <= 0
		if !lastChance && !slices.ContainsFunc(turns, func(t turn) bool { return t.evidence == e }) {
			continue
		}
		reviewed = append(reviewed, e)
		for _, unit := range e.testedUnits() {
			if _, already := e.suspects[unit]; !already && e.series(unit, screening).suspect(lastChance) {
				raised = append(raised, suspect{e, e.series(unit, screening)})
			}
		}
	}
	for _, r := range raised {
		confirmIn := repeated
		if isMemory(r.unit.Name) {
			confirmIn = doubled
		} else if r.mayBeLayout() && x.machine.canShuffle() {
			confirmIn = shuffled
		}
		r.suspects[r.unit.Name] = suspicion{confirmIn, confirmAlpha / float64(suspects+len(raised)), r.unseenInShort(r.unit.Name)}
		r.suspectsLoss = r.suspectsLoss || r.series.verdict() == compare.Regressed
	}
	for _, e := range reviewed {
		e.wanted, e.decided = e.next()
		e.atStake = e.isAtStake()
	}
}

// dropIfBaseFails leaves out a benchmark that fails in the base, as the change may be what mends
// it. Every other error ends the run.
func (x *examination) dropIfBaseFails(e *evidence, err error) error {
	failure, failed := errors.AsType[*paired.Failure](err)
	if !failed {
		return err
	}
	if failure.Side == head {
		return x.options.benchmarkError(head, e.id, failure.Err)
	}
	reason, _, _ := strings.Cut(failure.Error(), "\n")
	x.report.Warn("%s %s in the base, so it is not compared", e.id.Qualified(), reason)
	x.benchmarks = slices.DeleteFunc(slices.Clone(x.benchmarks), func(other *evidence) bool { return other == e })
	return nil
}

func (x *examination) progress(doing string, e *evidence) {
	left := max(0, x.left())
	x.options.progress(int((x.budget.length - left).Milliseconds()), int(x.budget.length.Milliseconds()),
		fmt.Sprintf("at most %v left, %s %s", left.Round(time.Second), doing, strings.TrimPrefix(e.id.Benchmark, "Benchmark")))
}
