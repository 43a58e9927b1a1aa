package verdict

import (
	"example.com/solvebench/internal/regress/compare"
)

const (
	// WorkUnit counts how often the hottest block of each function runs in one operation.
	WorkUnit = "blocks/op"
	// LeastRise of a count is worth a row, in percent.
	LeastRise = 2
	// materialShare of the time makes a function's rise a loss by itself.
	materialShare = 0.1
)

// Work is the counts of one operation, where they rose in some function.
type Work struct {
	Old float64 `json:"old"`
	New float64 `json:"new"`
	// Rising are the functions whose counts repeat exactly and rose, the largest rise first.
	Rising []compare.Function `json:"rising"`
	// Shares are their parts of the head's time, from 0 to 1. It is empty without a profile.
	Shares map[string]float64 `json:"shares,omitempty"`
}

// culprit returns a function with unchanged source that ran before, runs more often and takes a material part of
// the time, with the loss that this predicts.
func (w *Work) culprit() (predicted compare.Percent, found bool) {
	rising := 0.0
	for _, f := range w.Rising {
		rising += w.Shares[f.Name]
	}
	for _, f := range w.Rising {
		// A profile may credit the time of a small inlined function to its caller.
		material := w.Shares[f.Name] >= materialShare || f.New/w.New >= materialShare && rising >= materialShare
		movedHere := w.New-w.Old < (f.New-f.Old)/2
		if !f.Edited && f.Old > 0 && material && !movedHere {
			return compare.Change(1-w.Shares[f.Name]*(1-f.Old/f.New), 1), true
		}
	}
	return 0, false
}

// row returns the row of the counts, given that of the time. Counts can fail a benchmark, but never pass one.
func (w *Work) row(timing compare.Row, threshold compare.Percent) compare.Row {
	const mostNamed = 5
	row := compare.Row{
		ID: timing.ID, Unit: WorkUnit, Verdict: compare.Unchanged, Old: w.Old, New: w.New, Delta: compare.Change(w.Old, w.New),
		OldSamples: 1, NewSamples: 1, Functions: w.Rising[:min(len(w.Rising), mostNamed)],
	}
	row.RulesOut = new(max(0, row.Delta))
	predicted, found := w.culprit()
	// When one large call is split in two, its runs double and each costs half.
	cheaperRuns := timing.RulesOut != nil && predicted > threshold && *timing.RulesOut < predicted/4
	switch {
	case row.Delta <= LeastRise:
	case timing.Verdict == compare.Regressed:
		row.Verdict, row.Note = compare.Regressed, "timing confirms the extra work"
	case found && timing.Verdict != compare.Improved && !cheaperRuns:
		row.Verdict, row.Note = compare.Regressed, "unchanged code runs more often"
	default:
		row.Note = "more blocks run, which need not take more time: the row of the time decides"
	}
	if row.Verdict == compare.Regressed {
		row.RulesOut = nil
	}
	return row
}
