package gate

import (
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

// examination spends the budget on the benchmarks that need timing.
type examination struct {
	machine    machine
	options    Options
	report     *compare.Report
	benchmarks []*evidence // in the order of their binaries
	budget     budget
	counting   counting
}

// examine gathers evidence until every verdict is clear or the budget ends, and adds the rows to
// the report. It returns the benchmarks less those that fail in the base.
func examine(ctx context.Context, m machine, all []*evidence, options Options, report *compare.Report) ([]*evidence, error) {
	x := &examination{machine: m, options: options, report: report, counting: counting{omitted: map[leftOut][]string{}}}
	for _, e := range all {
		if !e.sameCode {
			e.benchmark.Name, e.pairCost, e.suspects = e.id.Benchmark, e.first.Elapsed(), map[string]suspicion{}
			e.wantedPairs = e.pairsPerRound(screening)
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
	x.budget = newBudget(x.options.Budget, x.machine.clock(), len(x.benchmarks))
	x.budget.suit(x.benchmarks, x.machine.building())
	for turns := x.nextRoundOrProlong(); len(turns) > 0; turns = x.nextRoundOrProlong() {
		if err := x.runRound(ctx, turns); err != nil {
			return err
		}
		x.budget.suit(x.benchmarks, x.machine.building())
		if err := x.countWork(ctx); err != nil {
			return err
		}
		x.review(turns)
		x.budget.suit(x.benchmarks, x.machine.building())
	}
	if err := x.countWork(ctx); err != nil { // of a loss that the last round confirmed
		return err
	}
	x.counting.warn(x.report)
	return nil
}

func (x *examination) nextRoundOrProlong() []turn {
	turns := x.nextRound()
	isOpen := func(e *evidence) bool { return !e.decided }
	if len(turns) == 0 && slices.ContainsFunc(x.benchmarks, isOpen) && !x.isSureToFail() && x.budget.prolong() {
		return x.nextRound()
	}
	return turns
}

func (x *examination) left() time.Duration { return x.budget.end() - x.machine.clock() }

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
			// Confirmation could not see a slow path that most samples miss, so that is settled first.
			waits := unit == benchfile.Time && !lastChance && len(e.suspects) == 0 && e.mayHideRareCost()
			if _, already := e.suspects[unit]; !already && !waits && e.series(unit, screening).suspect(lastChance) {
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
		r.suspects[r.unit.Name] = suspicion{confirmIn, confirmAlpha / float64(suspects+len(raised)), r.unseenInDuets(r.unit.Name)}
		r.suspectsLoss = r.suspectsLoss || r.series.verdict() == compare.Regressed
	}
	if x.isSureToFail() {
		for _, e := range reviewed {
			e.unshareAlpha()
		}
	}
	for _, e := range reviewed {
		e.wanted, e.decided = e.next()
		e.wantedPairs = e.pairsPerRound(e.wanted)
		e.atStake, e.confirmedLoss = e.isAtStake(), e.hasConfirmedLoss()
		e.glaring = e.isGlaring()
	}
}

func (x *examination) isSureToFail() bool { return slices.ContainsFunc(x.benchmarks, hasLost) }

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
