package gate

import (
	"slices"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
)

// These say how much hangs on a benchmark, which decides its share of the budget.

func hasLost(e *evidence) bool { return e.confirmedLoss }

// unshareAlpha is for a run that fails anyway. The suspects shared one level only so that a harmless
// edit to a large suite would pass as often as one to a small suite.
func (e *evidence) unshareAlpha() {
	for unit, suspected := range e.suspects {
		suspected.alpha = confirmAlpha
		e.suspects[unit] = suspected
	}
}

func (e *evidence) hasConfirmedLoss() bool {
	for unit := range e.suspects {
		if found, at := e.finding(unit); found == changed && e.series(unit, at).verdict() == compare.Regressed {
			return len(e.ownChanges) == 0
		}
	}
	return false
}

// isGlaring tells whether every pair so far is far slower. That needs no interval, for which a slow
// benchmark may not have had enough pairs. It holds until the suspicion that they raise is settled.
func (e *evidence) isGlaring() bool {
	const nearlyTwice = 1.8
	if e.wanted == finished || e.confirmedLoss || len(e.samples[screening]) == 0 {
		return false
	}
	return e.glaring && e.atStake || !slices.ContainsFunc(slices.Concat(e.samples[:]...), func(s sample) bool {
		return s.values[head][benchfile.Time] <= nearlyTwice*s.values[base][benchfile.Time]
	})
}

// isAtStake tells whether some samples put a unit past the threshold, and the later ones agree so far.
func (e *evidence) isAtStake() bool {
	for unit, suspected := range e.suspects {
		found, last := e.finding(unit)
		stages := []stage{last, screening, suspected.confirmIn}
		if e.rounds(last) >= 2*randomLayouts { // which outweigh what raised the suspicion
			stages = stages[:1]
		}
		if found == unclear && e.series(unit, last).mayBeLoss() &&
			slices.ContainsFunc(stages, func(at stage) bool { return e.series(unit, at).pastThreshold() }) {
			return true
		}
	}
	return false
}
