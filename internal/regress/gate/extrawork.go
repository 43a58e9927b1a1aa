package gate

import (
	"cmp"
	"slices"

	"example.com/solvebench/internal/gotest/work"
	"example.com/solvebench/internal/regress/compare"
)

const (
	workUnit      = "blocks/op"
	leastRise     = 2 // percent
	materialShare = 0.1
	mostNamed     = 5
)

// extraWork is the functions of one benchmark whose stable counts rose.
type extraWork struct {
	rates  [2]work.Rates
	rising []compare.Function // the largest rise first
	shares work.Shares        // nil without a profile
}

func risingFunctions(rates [2]work.Rates) []compare.Function {
	var rising []compare.Function
	for name, after := range rates[head] {
		before, ran := rates[base][name]
		if after.Stable && (!ran || before.Stable) && compare.Change(before.Runs, after.Runs) > leastRise {
			rising = append(rising, compare.Function{
				Name: name, Edited: before.Digest != after.Digest, Old: before.Runs, New: after.Runs,
			})
		}
	}
	slices.SortFunc(rising, func(a, b compare.Function) int {
		return cmp.Or(cmp.Compare(b.New-b.Old, a.New-a.Old), cmp.Compare(a.Name, b.Name))
	})
	return rising
}

// isOldCode tells whether the benchmark ran the same source before, so that each run costs the same.
func isOldCode(f compare.Function) bool { return !f.Edited }

// share is the part of the time that f takes, or of the counted work if there is no profile.
func (w *extraWork) share(f compare.Function) float64 {
	if w.shares == nil {
		return f.New / w.rates[head].Total()
	}
	return w.shares[f.Name]
}

// culprit returns a function whose rise is a regression by itself.
func (w *extraWork) culprit() (compare.Function, bool) {
	risingShare := 0.0
	for _, f := range w.rising {
		risingShare += w.share(f)
	}
	total := w.rates[head].Total()
	for _, f := range w.rising {
		// A profile may credit the time of a small inlined function to its caller.
		material := w.share(f) >= materialShare || f.New/total >= materialShare && risingShare >= materialShare
		movedHere := total-w.rates[base].Total() < (f.New-f.Old)/2
		if isOldCode(f) && material && !movedHere {
			return f, true
		}
	}
	return compare.Function{}, false
}

// row weighs the counts against the verdict of timing.
func (w *extraWork) row(id compare.ID, timing compare.Row, threshold compare.Percent) compare.Row {
	row := compare.Row{
		ID: id, Unit: workUnit, Verdict: compare.Unchanged, OldSamples: 1, NewSamples: 1,
		Old: w.rates[base].Total(), New: w.rates[head].Total(), Functions: w.rising[:min(len(w.rising), mostNamed)],
	}
	row.Delta = compare.Change(row.Old, row.New)
	f, found := w.culprit()
	switch {
	case timing.Verdict == compare.Improved:
		row.Note = "more work, but timing shows a gain"
	case found && !w.refutedBy(timing, f, threshold):
		row.Verdict, row.Note = compare.Regressed, "unchanged code runs more often"
	case timing.Verdict == compare.Regressed:
		row.Verdict, row.Note = compare.Regressed, "timing confirms the extra work"
	case timing.Verdict == compare.Unchanged:
		row.Note = "more work, but timing rules out a change beyond the threshold"
	default:
		row.Verdict, row.Note = compare.Inconclusive, "more work, which timing must decide: raise --budget"
	}
	return row
}

// refutedBy tells whether the runs of f must have become cheaper, as when one large call is split
// in two: the counts promise a plain slowdown, and timing finds hardly any of it.
func (w *extraWork) refutedBy(timing compare.Row, f compare.Function, threshold compare.Percent) bool {
	promised := compare.Change(1-w.share(f)*(1-f.Old/f.New), 1)
	mostSeen := timing.Delta
	if timing.Interval != nil {
		mostSeen = timing.Interval.High
	}
	return timing.Verdict == compare.Unchanged && promised > threshold && mostSeen < promised/4
}
