package gate

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/verdict"
)

// gatherPlain runs ordinary processes of the two sides in turns. Each gives a sample of every
// benchmark under one top-level name.
func (r *run) gatherPlain(ctx context.Context, batch []task, binaries [2]gotest.Binary) error {
	lead, settings := batch[0], batch[0].group.settings
	settings.Pattern = gotest.PatternWithin(cmp.Or(settings.Pattern, "."), gotest.TopLevel(lead.name))
	length, count := max(r.budget.sample, quickBenchmark), 2
	switch {
	case lead.Action == verdict.Lengthen:
		count = 0
	case lead.Action == verdict.RunLong:
		length, count = gotest.FullLength, 1
	case slices.ContainsFunc(batch, func(t task) bool { return t.FullLength }):
		length = gotest.FullLength
	case lead.Action == verdict.Confirm:
		length *= verdict.LengthRatio + 1 // go test chooses the iterations only roughly
	}
	r.progress(lead)
	runs := make([][2]map[string]gotest.Measurement, count)
	for i := range runs {
		for _, side := range []int{i % 2, 1 - i%2} {
			var err error
			if runs[i][side], err = binaries[side].Plain(ctx, settings, length); ctx.Err() != nil {
				return ctx.Err()
			} else if err != nil {
				for _, t := range batch {
					t.failure = fmt.Sprintf("in %s it %.200s: mend it, or leave it out with --skip", r.options.nameOf(side), oneLine(err))
				}
				return nil
			}
		}
	}
	for _, t := range batch {
		t.addPlain(runs)
		r.rejudge(t.benchmark)
	}
	return nil
}

// addPlain adds the task's own samples from some pairs of plain processes to its evidence.
func (t task) addPlain(runs [][2]map[string]gotest.Measurement) {
	var round verdict.Round
	for _, measured := range runs {
		pair := [2]gotest.Measurement{measured[baseSide][t.name], measured[headSide][t.name]}
		if pair[baseSide].Iterations == 0 || pair[headSide].Iterations == 0 {
			t.failure = "it gives a result only in some runs: mend it, or leave it out with --skip"
			return
		}
		round.Pairs = append(round.Pairs, pairOf(pair))
	}
	switch t.Action {
	case verdict.Screen:
		t.Screening = append(t.Screening, round)
	case verdict.Confirm:
		t.Confirmation = append(t.Confirmation, round)
	case verdict.RunLong:
		t.Long, t.LongIsFullLength = append(t.Long, round.Pairs...), true
	case verdict.Lengthen:
		t.FullLength, t.Screening, t.Confirmation, t.Long = true, nil, nil, nil
	}
}
