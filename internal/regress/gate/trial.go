package gate

import (
	"context"
	"slices"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
)

const (
	exactPairs = 2   // enough to see that a count repeats
	leastPairs = 6   // before anything counts as changed
	mostPairs  = 150 // in a stage; a change right at the threshold would never be settled
	// A tight loop can take twice as long across a cache line as within one. Each random layout
	// has an even chance of mending that, so six leave it unmended once in 64 times.
	randomLayouts = 6
)

// stage is a step in the examination of a benchmark. Each takes samples of its own, so that a
// lucky streak in one cannot carry the next.
type stage int

const (
	screening  stage = iota // is there a change?
	confirming              // is it there again?
	scouting                // in which layout of its functions is each side fastest?
	relocated               // is it still there between those layouts?
	finished
)

// pair is one process of each side, run back to back.
type pair [2]sample

// trial is the evidence on one benchmark.
type trial struct {
	id        compare.ID
	rules     rules
	plan      plan
	operation float64       // seconds, on the slower side
	setup     time.Duration // what a process costs besides

	runsChangedCode bool
	extraWork       *extraWork

	pairs    [finished][]pair
	screened bool
	suspects []string // units that screening found changed
	spent    time.Duration
	turn     time.Duration // the trial with the lowest gets the next pair
}

// next returns the stage that needs another pair.
func (t *trial) next() stage {
	wants := func(s stage, units []string) bool {
		return len(t.pairs[s]) < mostPairs && slices.ContainsFunc(units, func(unit string) bool {
			found, at := t.finding(unit)
			return found == unclear && at == s
		})
	}
	switch {
	case !t.screened && wants(screening, t.units()):
		return screening
	case wants(relocated, t.suspects) && len(t.pairs[scouting]) <= randomLayouts:
		return scouting
	case wants(relocated, t.suspects):
		return relocated
	case wants(confirming, t.suspects):
		return confirming
	}
	return finished
}

// finding returns what the samples show of a unit, and the last stage that has a say in it.
func (t *trial) finding(unit string) (finding, stage) {
	first, second := t.series(unit, screening), t.series(unit, confirming)
	if !slices.Contains(t.suspects, unit) {
		return t.rules.screen(first), screening
	}
	if found := t.rules.confirm(first, second); found != changed || !second.mayBeLayout() {
		return found, confirming
	}
	return t.rules.recheck(second, t.series(unit, relocated)), relocated
}

func (t *trial) endScreening() {
	for _, unit := range t.units() {
		if t.rules.suspects(t.series(unit, screening)) {
			t.suspects = append(t.suspects, unit)
		}
	}
	t.screened, t.spent = true, 0
	t.reschedule()
}

// reschedule gives more of the time to a benchmark that runs changed code, and to one whose timing
// leans to a regression. That decides only how many samples it gets, never what they must show.
func (t *trial) reschedule() {
	last := t.pairs[screening][len(t.pairs[screening])-1]
	t.turn = t.spent + last[base].cost + last[head].cost // so that a slow benchmark waits for its first pair too
	if t.runsChangedCode {
		t.turn /= 3
	}
	times := t.series(benchfile.Time, screening, confirming)
	if len(times.base) < exactPairs {
		return
	}
	for _, alpha := range []float64{leaningAlpha, reportAlpha} {
		if estimate, low, _ := times.change(alpha); estimate > t.rules.threshold && low > 0 {
			t.turn /= 5
		}
	}
}

func (t *trial) runPair(ctx context.Context, m machine, at stage) error {
	order := []side{base, head}
	if len(t.pairs[at])%2 == 1 {
		slices.Reverse(order)
	}
	var result pair
	for _, s := range order {
		var err error
		if result[s], err = m.time(ctx, s, t.id, t.planFor(s, at)); err != nil {
			return err
		}
		t.spent += result[s].cost
	}
	t.pairs[at] = append(t.pairs[at], result)
	t.reschedule()
	return nil
}

func (t *trial) planFor(s side, at stage) plan {
	p, scouted := t.plan, t.pairs[scouting]
	switch {
	case at == confirming && slices.ContainsFunc(t.suspects, isMemory):
		p.iterations *= 2 // a cost that is paid once, not in each operation, shows itself by halving
	case at == scouting:
		p.layout = len(scouted)
	case at == relocated:
		for layout := range scouted {
			if scouted[layout][s].values[benchfile.Time] < scouted[p.layout][s].values[benchfile.Time] {
				p.layout = layout
			}
		}
	}
	return p
}

func isMemory(unit string) bool { return unit == benchfile.Bytes || unit == benchfile.Allocs }

// units returns those that every sample has.
func (t *trial) units() []string {
	return slices.DeleteFunc(unitsOf(t.pairs[screening][0][head]), func(unit string) bool {
		return slices.ContainsFunc(slices.Concat(t.pairs[:]...), func(p pair) bool {
			_, inBase := p[base].values[unit]
			_, inHead := p[head].values[unit]
			return !inBase || !inHead
		})
	})
}

func (t *trial) series(unit string, stages ...stage) series {
	s := series{unit: t.rules.unit(unit)}
	for _, at := range stages {
		for _, p := range t.pairs[at] {
			s.base, s.head = append(s.base, p[base].values[unit]), append(s.head, p[head].values[unit])
		}
	}
	return s
}
